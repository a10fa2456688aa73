import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

/** Those of the server's logs that grow fastest. */
const TABLES = ["asynchronous_metric_log", "metric_log", "text_log"];

export const clickhouseLogTtl: ResourceRule = {
  id: "clickhouse-log-ttl",
  level: "advisory",
  severity: "low",
  reason:
    "ClickHouse logs its own metrics and messages to tables on its data disk, and by default never deletes a row.",
  fix: `In configuration.files, give a ttl to ${TABLES.join(", ")}, or remove them.`,
  kinds: [Kind.ClickHouse],
  *check({ props }) {
    const files = props.at("spec.configuration.files");
    const settings = props.at("spec.configuration.settings");
    const hasDisk = !props.at("spec.templates.volumeClaimTemplates").isEmpty;
    if (!hasDisk || settings.isUnknown || props.at("spec.useTemplates").exists) return;
    const isConfigured = (table: string): boolean =>
      files.mayContain(new RegExp(`\\b${table}\\b`)) ||
      settings.members().some(({ key }) => key.split("/")[0] === table);
    const unbounded = TABLES.filter((table) => !isConfigured(table));
    if (unbounded.length > 0) yield files.violation(`Nothing limits ${unbounded.join(", ")}.`);
  },
};
