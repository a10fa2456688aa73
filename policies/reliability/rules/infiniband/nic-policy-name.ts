import { NIC_POLICY_NAME } from "../../../../components/catalog/nvidia";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nicPolicyName: ResourceRule = {
  id: "nic-policy-name",
  level: "mandatory",
  severity: "high",
  reason:
    "The API server accepts a NicClusterPolicy with any name, but the NVIDIA Network Operator reconciles only the " +
    `one named ${NIC_POLICY_NAME}.`,
  fix: `Set metadata.name to ${NIC_POLICY_NAME}.`,
  kinds: [Kind.NicPolicy],
  *check({ props }) {
    const name = props.at("metadata.name");
    if (name.isNot(NIC_POLICY_NAME))
      yield name.violation("The Network Operator ignores a NicClusterPolicy with this name.");
  },
};
