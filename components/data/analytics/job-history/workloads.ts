import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { IMAGES } from "../../../catalog/versions";
import { runOnce, runOnDemand, runOnSchedule, type Task } from "../../../common/jobs";
import { environment, scheduling } from "../../../common/kubernetes";
import { mirrored } from "../../../common/mirror";
import { dependingOn, type Options } from "../../../common/options";
import { confined, TMP_MOUNT, TMP_VOLUME } from "../../../common/pod-security";
import { readScripts } from "../../../common/scripts";
import { sortedEntries } from "../../../util/collections";
import { backupSchedule, backupTimeoutMinutes, scheduledContainer } from "../../backups";
import { containerResources } from "../../database";
import type { Password } from "../../passwords";
import type { AnalyticsDatabaseArgs, JobHistoryArgs } from "../args";
import { HISTORY_CLIENT, hostNames } from "../layout";
import { AS_CLICKHOUSE_USER } from "../templates";
import { TLS_DIRECTORY } from "../tls";
import { SYNC_USER } from "../users";

type Args = AnalyticsDatabaseArgs & { jobHistory: JobHistoryArgs };

interface Login {
  readonly password: Password;
  readonly certificateSecret?: pulumi.Input<string>;
}

const SCRIPT_DIRECTORY = "/job-history";
const DEFAULT_SYNC_MINUTES = 5;
/** The time that the retries of an awaited Job take. A new role assignment may need that long to propagate. */
const RETRY_MINUTES = 40;

export function historyPodLabels({ name }: AnalyticsDatabaseArgs): Record<string, string> {
  return { "azure-slurm/job-history": name };
}

/**
 * Runs the job history's script once while Pulumi waits, and then on a schedule, which also rebuilds a server that has
 * lost its disk.
 */
export function createJobHistory(name: string, args: Args, login: Login, options: Options): void {
  const { namespace, restore } = args;
  const code = readScripts(__dirname);
  const files = { ...code, "node-sets.jsonl": nodeSetRows(args.jobHistory) };
  const metadata = { name: `${args.name}-history`, namespace };
  const scripts = new core.ConfigMap(`${name}-history`, { metadata, data: files }, options);
  const task = (role: string, command: string[]): Task => ({
    name: `${args.name}-${role}`,
    namespace,
    labels: historyPodLabels(args),
    pod: podSpec(args, login, command),
    input: files,
  });

  const first = task("setup", restore ? ["restore", restore.backup] : ["sync"]);
  const afterSetup = dependingOn(options, runOnce(`${name}-setup`, first, dependingOn(options, scripts)));
  runOnSchedule(`${name}-sync`, task("sync", ["sync"]), { schedule: syncSchedule(args) }, afterSetup);
  // Listing does not wait for the setup Job, which fails when it is asked to restore a backup that does not exist.
  if (args.backupContainer)
    runOnDemand(
      `${name}-list-backups`,
      { ...task("list-backups", ["list"]), input: code },
      dependingOn(options, scripts),
    );
  if (scheduledContainer(args)) {
    const timeout = backupTimeoutMinutes(args.backup);
    const nightly = { schedule: backupSchedule(args.backup), retries: 3 };
    runOnSchedule(`${name}-backup`, { ...task("backup", ["backup"]), deadlineMinutes: timeout }, nightly, afterSetup);
    const proof = { ...task("backup-first", ["backup"]), input: code, deadlineMinutes: RETRY_MINUTES + timeout };
    runOnce(`${name}-backup-first`, proof, afterSetup);
  }
}

function syncSchedule({ syncMinutes = DEFAULT_SYNC_MINUTES }: Args): string {
  return syncMinutes < 60 ? `*/${syncMinutes} * * * *` : "0 * * * *";
}

/** The node sets are passed as data, so that no name or number is ever part of an SQL statement. */
function nodeSetRows({ nodeSets }: JobHistoryArgs): string {
  return sortedEntries(nodeSets)
    .map(([name, { cpus, gpus, memoryMiB, pricePerHour = null }]) => {
      return `${JSON.stringify({ name, cpus, gpus, memory_mib: memoryMiB, price_per_hour: pricePerHour })}\n`;
    })
    .join("");
}

function podSpec(args: Args, { password, certificateSecret }: Login, command: string[]): Task["pod"] {
  const { backupContainer, syncMinutes = DEFAULT_SYNC_MINUTES } = args;
  const settings = {
    SERVERS: hostNames(args).join(" "),
    CLUSTER_NAME: args.jobHistory.clusterName,
    SYNC_MINUTES: String(syncMinutes),
    CLICKHOUSE_USER: SYNC_USER,
    ...(certificateSecret && { CLIENT_CONFIG: "client-tls.xml" }),
    ...(backupContainer && { BACKUP_URL: backupContainer.accountUrl, BACKUP_CONTAINER: backupContainer.containerName }),
  };
  const caVolume = {
    name: "ca",
    secret: { secretName: certificateSecret, items: [{ key: "ca.crt", path: "ca.crt" }] },
  };
  return {
    ...scheduling(args.placement),
    automountServiceAccountToken: false,
    securityContext: AS_CLICKHOUSE_USER,
    volumes: [
      { name: "scripts", configMap: { name: `${args.name}-history` } },
      TMP_VOLUME,
      ...(certificateSecret ? [caVolume] : []),
    ],
    containers: [
      {
        name: "job-history",
        image: mirrored(IMAGES.clickhouse, args),
        command: ["bash", `${SCRIPT_DIRECTORY}/job-history.sh`, ...command],
        env: [...environment(settings), { name: "CLICKHOUSE_PASSWORD", valueFrom: { secretKeyRef: password.ref } }],
        volumeMounts: [
          { name: "scripts", mountPath: SCRIPT_DIRECTORY },
          TMP_MOUNT,
          ...(certificateSecret ? [{ name: caVolume.name, mountPath: TLS_DIRECTORY }] : []),
        ],
        resources: containerResources(HISTORY_CLIENT),
        securityContext: confined(),
      },
    ],
  };
}
