import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { subMountsOf } from "../../../reading/slurm";

export const jailFileMounts: StackRule = {
  id: "jail-file-mounts",
  level: "advisory",
  severity: "medium",
  reason:
    "When any key of a ConfigMap volume changes, a subPath mount of it points to a deleted file, which can no " +
    "longer be mounted into a job's container.",
  fix: "List only the mounted key in the ConfigMap volume's items, or make the ConfigMap immutable.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    for (const mount of subMountsOf(nodeSet).filter((candidate) => candidate.at("subPath").text())) {
      const source = mount.at("volumeSource.configMap");
      const configMap = inventory.referredTo(nodeSet, Kind.ConfigMap, source.at("name").text())?.props;
      if (!configMap?.at("immutable").isNotOn) continue;
      const items = source.at("items");
      const files = items.isEmpty
        ? ["data", "binaryData"].flatMap((key) => configMap.at(key).members())
        : items.items();
      if (files.length > 1)
        yield items.violation("Changing another key of the ConfigMap deletes this file on running workers.");
    }
  },
};
