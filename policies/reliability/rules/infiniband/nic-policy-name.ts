import { NIC_POLICY_NAME } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nicPolicyName: ResourceRule = {
  id: "nic-policy-name",
  level: "mandatory",
  severity: "high",
  reason: "The Network Operator accepts a NicClusterPolicy of any name, and acts on one name alone.",
  fix: "Name it nic-cluster-policy.",
  kinds: [Kind.NicPolicy],
  *check({ props }) {
    const name = props.at("metadata.name");
    if (name.isNot(NIC_POLICY_NAME)) yield name.violation("The operator ignores this policy.");
  },
};
