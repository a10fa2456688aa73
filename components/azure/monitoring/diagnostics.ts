import { DiagnosticSetting } from "@pulumi/azure-native/monitor/diagnosticSetting";
import * as pulumi from "@pulumi/pulumi";
import { childOptions } from "../../common/options";
import { sortedEntries } from "../../util/collections";
import { errorIf, throwIfInvalid, type ValidationError } from "../../validation/errors";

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
    throwIfInvalid(`Diagnostics "${name}"`, sourceErrors(args));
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

function sourceErrors({ sources }: DiagnosticsArgs): ValidationError[] {
  const kinds = Object.keys(SELECTIONS);
  return sortedEntries(sources).flatMap(([key, { kind }]) =>
    errorIf(!kinds.includes(kind), ["sources", key, "kind"], kind, `Choose from: ${kinds.join(", ")}.`),
  );
}
