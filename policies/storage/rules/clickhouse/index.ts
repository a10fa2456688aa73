export { clickhouseDataVolume } from "./clickhouse-data-volume";
export { clickhouseLogTtl } from "./clickhouse-log-ttl";
export { clickhouseReclaimPolicy } from "./clickhouse-reclaim-policy";
