export { partitionErrors, partitionWarnings } from "./checks/partitions";
