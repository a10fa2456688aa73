export { clickhouseKeeper } from "./clickhouse-keeper";
export { clickhouseNames } from "./clickhouse-names";
export { clickhouseOperatorRights } from "./clickhouse-operator-rights";
export { clickhouseOperatorVersion } from "./clickhouse-operator-version";
export { clickhouseOperatorWatch } from "./clickhouse-operator-watch";
export { clickhouseSettings } from "./clickhouse-settings";
export { clickhouseTemplates } from "./clickhouse-templates";
