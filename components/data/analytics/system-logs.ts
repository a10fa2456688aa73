import { CLICKHOUSE } from "../../catalog/databases";

const KEEP_DAYS = 30;

/** The non-default settings in a table's section of the server's own configuration. */
const SETTINGS: Readonly<Record<string, string>> = { text_log: "<level>information</level>" };

/** Each section is replaced whole, because a server does not start with our `ttl` and another file's `engine`. */
function section(table: string): string {
  const ttl = `<ttl>event_date + INTERVAL ${KEEP_DAYS} DAY DELETE</ttl>`;
  const settings = `<database>system</database><table>${table}</table>${ttl}${SETTINGS[table] ?? ""}`;
  return `<${table} replace="1">${settings}</${table}>`;
}

/** Keeps the system log tables from filling the server's disk. */
export const SYSTEM_LOG_FILES = {
  "config.d/system-logs.xml": `<clickhouse>\n${CLICKHOUSE.unboundedLogs.map(section).join("\n")}\n</clickhouse>\n`,
};
