import { DiagnosticSetting } from "@pulumi/azure-native/monitor/diagnosticSetting";
import * as pulumi from "@pulumi/pulumi";
import { checkArgs } from "../../common/check-args";
import { childOptions } from "../../common/options";
import { repeats, sortedEntries } from "../../util/collections";
import { invalid } from "../../validation/errors";
import { validation, type Validation } from "../../validation/validation";

/** What a resource is, which decides the logs that it sends. */
export enum LogSourceKind {
  Cluster = "cluster",
  Vault = "vault",
  Bastion = "bastion",
  FileShares = "fileShares",
  BlobShares = "blobShares",
  Blobs = "blobs",
}

/** A resource that sends logs. */
export interface LogSource {
  /** What it is. */
  kind: LogSourceKind;
  /** Its id; for storage, the account's. */
  id: pulumi.Input<string>;
}

/** The arguments of `Diagnostics`. */
export interface DiagnosticsArgs {
  /** The Log Analytics workspace that receives the logs. */
  workspaceId: pulumi.Input<string>;
  /** The resources, by a name of your choice. */
  sources: Record<string, LogSource>;
}

interface Selection {
  readonly logs: readonly string[];
  readonly service?: string;
  readonly hasOwnTables?: boolean;
}

/** Logs are paid for by the byte, and jobs read and write shares all day. */
const DELETIONS = ["StorageDelete"];

const SELECTIONS: Record<LogSourceKind, Selection> = {
  cluster: {
    logs: ["kube-audit-admin", "guard", "kube-apiserver", "kube-controller-manager", "cluster-autoscaler"],
    hasOwnTables: true,
  },
  vault: { logs: ["AuditEvent"] },
  bastion: { logs: ["BastionAuditLogs"] },
  fileShares: { logs: DELETIONS, service: "/fileServices/default" },
  blobShares: { logs: DELETIONS, service: "/blobServices/default" },
  blobs: { logs: ["StorageRead", "StorageWrite", ...DELETIONS], service: "/blobServices/default" },
};

/** Sends the audit logs and metrics of Azure resources to a workspace. */
export class Diagnostics extends pulumi.ComponentResource {
  constructor(name: string, args: DiagnosticsArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Diagnostics", name, args, validateDiagnostics);
    super("azure-slurm:index:Diagnostics", name, {}, opts);
    for (const [key, { kind, id }] of sortedEntries(args.sources)) {
      const { logs, service = "", hasOwnTables } = SELECTIONS[kind];
      new DiagnosticSetting(
        `${name}-${key}`,
        {
          name: "azure-slurm",
          resourceUri: pulumi.interpolate`${id}${service}`,
          workspaceId: args.workspaceId,
          logAnalyticsDestinationType: hasOwnTables ? "Dedicated" : undefined,
          logs: logs.map((category) => ({ category, enabled: true })),
          metrics: [{ category: service ? "Transaction" : "AllMetrics", enabled: true }],
        },
        childOptions(this, opts),
      );
    }
    this.registerOutputs();
  }
}

/** Every diagnostic setting has the same name in Azure, so two on one resource would overwrite each other. */
export function validateDiagnostics({ sources }: Pick<DiagnosticsArgs, "sources">): Validation {
  const targets = sortedEntries(sources).flatMap(([key, { kind, id }]) =>
    typeof id === "string" ? [{ key, id, uri: id + (SELECTIONS[kind].service ?? "") }] : [],
  );
  return validation(
    repeats(targets, ({ uri }) => uri.toLowerCase()).map(([{ key, id }, first]) =>
      invalid(["sources", key, "id"], id, `The source "${first.key}" already collects these logs. Remove one.`),
    ),
  );
}
