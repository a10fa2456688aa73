// A model of Kubernetes' NetworkPolicy rules, as Cilium applies them. It opens no connection.
// A peer is a pod, `{ namespace, labels }`, a node, `{ isNode }`, or neither, and may have an `address`.
import { parse, parseCIDR } from "ipaddr.js";

const OPERATORS = {
  In: (value, values) => values.includes(value),
  NotIn: (value, values) => !values.includes(value),
  Exists: (value) => value !== undefined,
  DoesNotExist: (value) => value === undefined,
};

/** A pod of one of Soperator's roles, with the labels that Soperator gives it. */
export function slurmPod(cluster, component) {
  const labels = {
    "app.kubernetes.io/name": "slurmcluster",
    "app.kubernetes.io/instance": cluster,
    "app.kubernetes.io/component": component,
  };
  return { namespace: cluster, labels };
}

/** Whether any of a policy's `ingress` or `egress` rules covers a peer and a port. An empty list in a rule means all. */
export function allows({ metadata, spec }, direction, peer, port, protocol = "TCP") {
  const isAny = (entries = [], predicate) => entries.length === 0 || entries.some(predicate);
  const hasPort = ({ protocol: named = "TCP", port: first, endPort = first }) =>
    named === protocol && (first === undefined || (first <= port && port <= endPort));
  return (spec[direction] ?? []).some(
    (rule) =>
      isAny(direction === "ingress" ? rule.from : rule.to, (entry) => isPeer(entry, peer, metadata.namespace)) &&
      isAny(rule.ports, hasPort),
  );
}

/** Whether a pod may open a connection. One that no policy selects for egress may open any. */
export function maySend(policies, pod, peer, port, protocol = "TCP") {
  const selecting = policies.filter(
    ({ metadata, spec }) =>
      metadata.namespace === pod.namespace &&
      spec.policyTypes.includes("Egress") &&
      matches(spec.podSelector, pod.labels),
  );
  return selecting.length === 0 || selecting.some((policy) => allows(policy, "egress", peer, port, protocol));
}

function isPeer({ ipBlock, namespaceSelector, podSelector }, { namespace, labels, address, isNode }, ownNamespace) {
  const isPod = namespace !== undefined;
  if (ipBlock) {
    const contains = (range) => parse(address).match(parseCIDR(range));
    // To Cilium, no range includes a pod or a node.
    return !isPod && !isNode && contains(ipBlock.cidr) && !ipBlock.except?.some(contains);
  }
  const isInNamespace = namespaceSelector
    ? matches(namespaceSelector, { "kubernetes.io/metadata.name": namespace })
    : namespace === ownNamespace;
  return isPod && isInNamespace && matches(podSelector, labels);
}

function matches({ matchLabels = {}, matchExpressions = [] } = {}, labels) {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values }) => OPERATORS[operator](labels[key], values))
  );
}
