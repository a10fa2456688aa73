import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { parentField } from "../../../reading/slurm";

export const slurmNames: ResourceRule = {
  id: "slurm-names",
  level: "mandatory",
  severity: "high",
  reason: "Soperator derives Service names from a cluster's and a set's, and gives its own workloads bare names.",
  fix: "Use a short lower-case name that starts with a letter, and that no workload of Soperator's has.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *check(resource) {
    const field = resource.props.at("metadata.name");
    const name = field.text();
    if (name === undefined) return;
    if (!/^[a-z][a-z0-9-]*$/.test(name)) yield field.violation("This cannot be part of a Service's name.");
    const isSet = resource.kind === Kind.NodeSet;
    const limit = isSet
      ? SOPERATOR.maxClusterPlusNodeSetLength - (parentField(resource).text()?.length ?? 1)
      : SOPERATOR.maxClusterNameLength;
    if (name.length > limit) yield field.violation(`This is longer than ${limit} characters.`);
    if (isSet && field.is(...SOPERATOR.workloads)) yield field.violation("Soperator has a workload of this name.");
  },
};
