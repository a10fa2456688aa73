import { SOPERATOR } from "../../../../components/catalog/soperator";
import { repeats } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const slurmReferences: ResourceRule = {
  id: "slurm-references",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator panics or gives up on a node filter or a volume source that is missing or doubled. It needs a source called jail.",
  fix: "Declare each filter and source once, with the name by which it is used.",
  kinds: [Kind.SlurmCluster],
  *check({ props }) {
    const spec = props.at("spec");
    const fields = spec.descendants();
    for (const [list, key] of [
      [spec.at("k8sNodeFilters"), "k8sNodeFilterName"],
      [spec.at("volumeSources"), "volumeSourceName"],
    ] as const) {
      const names = list.items().map((item) => item.at("name"));
      for (const [repeat] of repeats(
        names.filter(({ isSet }) => isSet),
        (name) => name.text() ?? "",
      ))
        yield repeat.violation("This name is used twice.");
      if (names.some(({ isUnknown }) => isUnknown)) continue;
      const declared = new Set(names.map((name) => name.text()));
      for (const use of fields)
        if (use.key === key && use.isSet && !declared.has(use.text()))
          yield use.violation(`Nothing in ${list.key} has this name.`);
      if (key === "volumeSourceName" && !declared.has(SOPERATOR.jailVolume))
        yield list.violation("No source is called jail.");
    }
    for (const source of spec
      .at("volumeSources")
      .items()
      .filter(({ isSet }) => isSet)) {
      if (source.members().filter(({ key }) => key !== "name").length !== 1)
        yield source.violation("A source must be of exactly one type.");
    }
  },
};
