import type { ResourceRule } from "../../../engine/rule";
import { dataMounts, templateUses, usesOtherTemplates } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseDataVolume: ResourceRule = {
  id: "clickhouse-data-volume",
  level: "mandatory",
  severity: "critical",
  reason: "Without a data volume, ClickHouse and Keeper write into the container, and lose everything at each restart.",
  fix: "Declare a volume claim template, and name it in defaults.templates.dataVolumeClaimTemplate.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    const field = installation.props.at("spec.defaults.templates.dataVolumeClaimTemplate");
    const hasVolume =
      templateUses(installation, /^(dataV|v)olumeClaimTemplate$/).length > 0 || dataMounts(installation).length > 0;
    const isKnown = installation.props.at("spec.configuration.clusters").isWhole && !usesOtherTemplates(installation);
    if (field.isAbsent && isKnown && !hasVolume) yield field.violation("There is no data volume.");
  },
};
