export { clickhouseDefaultService } from "./clickhouse-default-service";
export { clickhouseDefaultUser } from "./clickhouse-default-user";
export { clickhouseInterServerSecret } from "./clickhouse-inter-server-secret";
export { clickhouseOpenNetworks } from "./clickhouse-open-networks";
export { clickhouseOperatorReach } from "./clickhouse-operator-reach";
export { clickhouseSecretForm } from "./clickhouse-secret-form";
export { clickhouseUserPassword } from "./clickhouse-user-password";
