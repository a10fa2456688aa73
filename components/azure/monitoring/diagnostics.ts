import { DiagnosticSetting } from "@pulumi/azure-native/monitor/diagnosticSetting";
import * as pulumi from "@pulumi/pulumi";
import { checkArgs } from "../../common/check-args";
import { childOptions } from "../../common/options";
import { repeats, sortedEntries } from "../../util/collections";
import { invalid } from "../../validation/errors";
import { validation, type Validation } from "../../validation/validation";

/** The kind of an Azure resource, which decides the log categories that it sends. */
export enum LogSourceKind {
  Cluster = "cluster",
  Vault = "vault",
  Bastion = "bastion",
  FileShares = "fileShares",
  BlobShares = "blobShares",
  Blobs = "blobs",
}

/** An Azure resource whose logs are collected. */
export interface LogSource {
  /** The kind of resource, which decides the log categories that it sends. */
  kind: LogSourceKind;
  /** The resource id. For shares and blobs, use the storage account's id. */
  id: pulumi.Input<string>;
}

/** The arguments of `Diagnostics`. */
export interface DiagnosticsArgs {
  /** The resource id of the Log Analytics workspace that receives the logs. */
  workspaceId: pulumi.Input<string>;
  /** The resources whose logs are collected. Each key becomes part of a Pulumi resource name. */
  sources: Record<string, LogSource>;
}

interface Selection {
  readonly logs: readonly string[];
  readonly service?: string;
  readonly hasDedicatedTables?: boolean;
}

/** Logs are billed by volume, and jobs read and write shares all day, so shares log only deletions. */
const DELETIONS = ["StorageDelete"];

const SELECTIONS: Record<LogSourceKind, Selection> = {
  cluster: {
    logs: ["kube-audit-admin", "guard", "kube-apiserver", "kube-controller-manager", "cluster-autoscaler"],
    hasDedicatedTables: true,
  },
  vault: { logs: ["AuditEvent"] },
  bastion: { logs: ["BastionAuditLogs"] },
  fileShares: { logs: DELETIONS, service: "/fileServices/default" },
  blobShares: { logs: DELETIONS, service: "/blobServices/default" },
  blobs: { logs: ["StorageRead", "StorageWrite", ...DELETIONS], service: "/blobServices/default" },
};

/** Diagnostic settings that send the audit logs and metrics of Azure resources to a Log Analytics workspace. */
export class Diagnostics extends pulumi.ComponentResource {
  constructor(name: string, args: DiagnosticsArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Diagnostics", name, args, validateDiagnostics);
    super("azure-slurm:index:Diagnostics", name, {}, opts);
    for (const [key, { kind, id }] of sortedEntries(args.sources)) {
      const { logs, service = "", hasDedicatedTables } = SELECTIONS[kind];
      new DiagnosticSetting(
        `${name}-${key}`,
        {
          name: "azure-slurm",
          resourceUri: pulumi.interpolate`${id}${service}`,
          workspaceId: args.workspaceId,
          logAnalyticsDestinationType: hasDedicatedTables ? "Dedicated" : undefined,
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
function validateDiagnostics({ sources }: Pick<DiagnosticsArgs, "sources">): Validation {
  const targets = sortedEntries(sources).flatMap(([key, { kind, id }]) =>
    typeof id === "string" ? [{ key, id, uri: id + (SELECTIONS[kind].service ?? "") }] : [],
  );
  return validation(
    repeats(targets, ({ uri }) => uri.toLowerCase()).map(([{ key, id }, first]) =>
      invalid(["sources", key, "id"], id, `The source "${first.key}" already collects these logs. Remove one.`),
    ),
  );
}
