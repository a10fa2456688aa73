export { numaWarnings } from "./checks/node-sets";
