export { auditLogs } from "./audit-logs";
export { roleCanGrant } from "./role-can-grant";
export { roleScope } from "./role-scope";
