import type { ResourceRule } from "../../../engine/rule";
import { dataMounts, templateUses, usesOtherTemplates } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseDataVolume: ResourceRule = {
  id: "clickhouse-data-volume",
  level: "mandatory",
  severity: "critical",
  reason:
    "Without a data volume, ClickHouse and Keeper write to the container's file system, " +
    "and lose all data on every restart.",
  fix:
    "Add an entry to spec.templates.volumeClaimTemplates, and name it in " +
    "spec.defaults.templates.dataVolumeClaimTemplate.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    const field = installation.props.at("spec.defaults.templates.dataVolumeClaimTemplate");
    const hasVolume =
      templateUses(installation, /^(dataV|v)olumeClaimTemplate$/).length > 0 || dataMounts(installation).length > 0;
    const isKnown = installation.props.at("spec.configuration.clusters").isWhole && !usesOtherTemplates(installation);
    if (field.isAbsent && isKnown && !hasVolume) yield field.violation("The installation has no data volume.");
  },
};
