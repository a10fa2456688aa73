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

/** Whether any of a policy's `ingress` or `egress` rules covers a peer and a port. */
export function allows(policy, direction, peer, port, protocol = "TCP") {
  return rulesFor(policy, direction, peer).some((rule) => coversPort(rule, port, protocol));
}

/** Whether a pod may open a connection. */
export function maySend(policies, pod, peer, port, protocol = "TCP") {
  return closedPorts(policies, pod, peer, [port], protocol).length === 0;
}

/** Those of the ports on which a pod may not connect to a peer. A pod that no policy selects for egress may use any. */
export function closedPorts(policies, pod, peer, ports, protocol) {
  const selecting = policies.filter(
    ({ metadata, spec }) =>
      metadata.namespace === pod.namespace &&
      spec.policyTypes.includes("Egress") &&
      matches(spec.podSelector, pod.labels),
  );
  if (selecting.length === 0) return [];
  const rules = selecting.flatMap((policy) => rulesFor(policy, "egress", peer));
  return ports.filter((port) => !rules.some((rule) => coversPort(rule, port, protocol)));
}

function rulesFor({ metadata, spec }, direction, peer) {
  return (spec[direction] ?? []).filter((rule) =>
    isAny(direction === "ingress" ? rule.from : rule.to, (entry) => isPeer(entry, peer, metadata.namespace)),
  );
}

function coversPort(rule, port, protocol) {
  return isAny(
    rule.ports,
    ({ protocol: named = "TCP", port: first, endPort = first }) =>
      named === protocol && (first === undefined || (first <= port && port <= endPort)),
  );
}

/** An empty list in a rule means all. */
function isAny(entries = [], predicate) {
  return entries.length === 0 || entries.some(predicate);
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
