import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const autoNamed: ResourceRule = {
  id: "auto-named",
  level: "mandatory",
  severity: "medium",
  reason:
    "Other objects refer to these custom resources by name, and their operators derive length-limited names from " +
    "them. The random suffix that Pulumi's auto-naming adds breaks both.",
  fix: "Set metadata.name explicitly.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, ...CLICKHOUSE_KINDS, Kind.Dataset, Kind.AlluxioRuntime],
  *check({ props }) {
    const name = props.at("metadata.name");
    if (name.isAbsent || props.at("metadata.annotations").member("pulumi.com/autonamed").isOn)
      yield name.violation("Pulumi auto-names this object.");
  },
};
