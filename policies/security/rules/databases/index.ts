export { accountingTls } from "./accounting-tls";
export { databaseNetworkPolicy } from "./database-network-policy";
export { mariadbTls } from "./mariadb-tls";
