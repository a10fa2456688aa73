import { AZURE_HOST_ADDRESSES } from "../../../../components/catalog/addresses";
import { SOPERATOR } from "../../../../components/catalog/soperator";
import { cidr } from "../../../../components/util/cidr";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import { mayShareNamespace, objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { allowsRange, allowsTcpPort, mayGovernEgress, selects } from "../../../reading/network-policies";

const USER_PODS = { login: SOPERATOR.loginLabels, worker: SOPERATOR.workerLabels };
/** The policies of these API groups can deny what a NetworkPolicy allows. */
const OTHER_POLICY_KINDS = /^(cilium\.io|(crd\.)?projectcalico\.org|policy\.networking\.k8s\.io)\/.*Policy$/;
const VIRTUAL_NETWORK_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"].map(cidr);
const HOST_ADDRESSES = AZURE_HOST_ADDRESSES.map(cidr);
const NFS_PORT = 2049;
const HTTP_PORT = 80;

/** The servers' addresses are not known, so a rule that leaves out any private range may keep them out. */
function allowsNfs(rule: Field): boolean {
  return allowsTcpPort(rule, NFS_PORT) && VIRTUAL_NETWORK_RANGES.every((range) => allowsRange(rule, range));
}

function allowsMetadata(rule: Field): boolean {
  return allowsTcpPort(rule, HTTP_PORT) && HOST_ADDRESSES.some((address) => allowsRange(rule, address));
}

function hasKnownNamespace({ props }: Resource): boolean {
  return !props.at("metadata.namespace").isUnknown;
}

export const slurmEgress: StackRule = {
  id: "slurm-egress",
  level: "advisory",
  severity: "high",
  reason:
    "An NFS server trusts the user id that a client sends, so a user who reaches it is root on every share. Azure's metadata addresses hand out the node's credentials.",
  fix: `Add an egress NetworkPolicy for login and worker pods that allows neither port ${NFS_PORT} nor ${AZURE_HOST_ADDRESSES.join(" and ")}; in a stack file, leave isolation.restrictEgress on.`,
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    if (inventory.resources.some(({ kind }) => OTHER_POLICY_KINDS.test(kind))) return;
    const policies = inventory
      .all(Kind.NetworkPolicy)
      .filter((policy) => mayShareNamespace(policy, cluster) && mayGovernEgress(policy));
    for (const [pods, ownLabels] of Object.entries(USER_PODS)) {
      const labels = new Map([...Object.entries(ownLabels), ["app.kubernetes.io/instance", objectName(cluster)]]);
      // Among manifests, the policy may be in a file that we were not given.
      if (inventory.isWholeStack && policies.every((policy) => selects(policy, labels) === false))
        yield cluster.props.violation(`No network policy limits the egress of ${pods} pods.`);
      // Policies add up, so no other one takes back what these allow.
      const rules = policies
        .filter((policy) => selects(policy, labels) && [policy, cluster].every(hasKnownNamespace))
        .flatMap(({ props }) => props.at("spec.egress").items());
      if (rules.some(allowsNfs)) yield cluster.props.violation(`A network policy lets ${pods} pods reach NFS servers.`);
      if (rules.some(allowsMetadata))
        yield cluster.props.violation(`A network policy lets ${pods} pods reach a metadata address.`);
    }
  },
};
