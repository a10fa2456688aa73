// Azure types that no component declares, but that other programs often do. A row here says only what is certain.
// It has no ID template, since that would change the IDs with which saved plans were made.
import { losesAnEntry } from "../conditions";
import { interrupts, losesData, on, provided, safe, UNKNOWN_FIELD, WAIVE_IF_UNUSED } from "../consequences";
import { hasNewParent } from "../inputs";
import type { ResourceType, Rows } from "../row";
import { GROUP_AND_REGION } from "./scopes";

function holdingData<Token extends string>(
  token: Token,
  replaceOnChanges: readonly string[],
  loss: string,
): ResourceType & { readonly token: Token; readonly internal: true } {
  const onDelete = losesData(loss);
  return { token, internal: true, replaceOnChanges, onDelete, needsProtection: false, otherFields: UNKNOWN_FIELD };
}

const SERVER = [...GROUP_AND_REGION, "serverName"];
const DATABASE = ["resourceGroupName", "serverName", "databaseName"];
const DELETES_SERVER = "The server is deleted with all of its databases.";
const DELETES_DATABASE = "The database is deleted with all of its tables.";

const RECORDS = ["aRecords", "aaaaRecords", "cnameRecord", "mxRecords", "ptrRecords", "srvRecords", "txtRecords"];

const REROUTES = interrupts(
  "Traffic takes another route, which breaks open connections and may not reach its destination.",
  "Check the new route, then waive this change.",
);

export const OTHER_PROGRAMS_TYPES = {
  Disk: holdingData("azure-native:compute:Disk", [...GROUP_AND_REGION, "diskName"], "The disk is permanently deleted."),
  DiskSnapshot: holdingData(
    "azure-native:compute:Snapshot",
    [...GROUP_AND_REGION, "snapshotName"],
    "The snapshot is permanently deleted.",
  ),
  PostgreSqlServer: holdingData("azure-native:dbforpostgresql:Server", SERVER, DELETES_SERVER),
  PostgreSqlDatabase: holdingData("azure-native:dbforpostgresql:Database", DATABASE, DELETES_DATABASE),
  MySqlServer: holdingData("azure-native:dbformysql:Server", SERVER, DELETES_SERVER),
  MySqlDatabase: holdingData("azure-native:dbformysql:Database", DATABASE, DELETES_DATABASE),
  SqlServer: holdingData("azure-native:sql:Server", SERVER, DELETES_SERVER),
  SqlDatabase: holdingData("azure-native:sql:Database", DATABASE, DELETES_DATABASE),

  PrivateDnsRecords: {
    token: "azure-native:privatedns:PrivateRecordSet",
    internal: true,
    replaceOnChanges: ["resourceGroupName", "privateZoneName", "recordType", "relativeRecordSetName"],
    onDelete: interrupts("The name stops resolving.", WAIVE_IF_UNUSED),
    fields: [
      on(
        RECORDS,
        interrupts(
          "The name no longer leads where it does today.",
          "Check that its clients can reach the new target, then waive this change.",
        ),
        losesAnEntry,
      ),
      on([...RECORDS, "ttl", "metadata"], safe("The name still leads where it does today.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  RouteTable: {
    token: "azure-native:network:RouteTable",
    internal: true,
    replaceOnChanges: [...GROUP_AND_REGION, "routeTableName"],
    onDelete: REROUTES,
    fields: [on(["routes", "disableBgpRoutePropagation"], REROUTES)],
    otherFields: UNKNOWN_FIELD,
  },
  Route: {
    token: "azure-native:network:Route",
    internal: true,
    replaceOnChanges: ["resourceGroupName", "routeTableName", "routeName"],
    creationCases: [provided((_, context) => !hasNewParent(context, "network:RouteTable", "routeTableName"), REROUTES)],
    onDelete: REROUTES,
    otherFields: REROUTES,
  },
} as const satisfies Rows;
