export { ClusterService, type ClickHouseOperatorSettings, type OperatorSettings } from "./operators";
