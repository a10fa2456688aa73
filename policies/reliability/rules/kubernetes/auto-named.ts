import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const autoNamed: ResourceRule = {
  id: "auto-named",
  level: "mandatory",
  severity: "medium",
  reason:
    "Other objects refer to these by name, and their operators derive names of limited length. Pulumi's random suffix breaks both.",
  fix: "Set metadata.name.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, ...CLICKHOUSE_KINDS, Kind.Dataset, Kind.AlluxioRuntime],
  *check({ props }) {
    const name = props.at("metadata.name");
    if (name.isAbsent || props.at("metadata.annotations").member("pulumi.com/autonamed").isOn)
      yield name.violation("The object has no name of its own.");
  },
};
