import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { mirrored } from "../../../catalog/mirror";
import { IMAGES } from "../../../catalog/versions";
import { runOnce, runOnDemand, runOnSchedule, type Task } from "../../../common/jobs";
import { environment, scheduling } from "../../../common/kubernetes";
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
import { TLS_FOLDER } from "../tls";
import { SYNC_USER } from "../users";

type Args = AnalyticsDatabaseArgs & { jobHistory: JobHistoryArgs };

interface Login {
  readonly password: Password;
  readonly certificateSecret?: pulumi.Input<string>;
}

const SCRIPT_FOLDER = "/job-history";
const DEFAULT_SYNC_MINUTES = 5;
/** What the retries of an awaited Job take, which a new role may need. */
const RETRY_MINUTES = 40;

export function historyPodLabels({ name }: AnalyticsDatabaseArgs): Record<string, string> {
  return { "azure-slurm/job-history": name };
}

/** One script does it all: once while Pulumi waits, and then on a schedule, which also mends a host that lost its disk. */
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
  // It does not wait for the setup, which fails when it is given a backup that does not exist.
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

/** Data, so that no name or number is ever part of a statement. */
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
  const authority = {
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
      ...(certificateSecret ? [authority] : []),
    ],
    containers: [
      {
        name: "job-history",
        image: mirrored(IMAGES.clickhouse, args),
        command: ["bash", `${SCRIPT_FOLDER}/job-history.sh`, ...command],
        env: [...environment(settings), { name: "CLICKHOUSE_PASSWORD", valueFrom: { secretKeyRef: password.ref } }],
        volumeMounts: [
          { name: "scripts", mountPath: SCRIPT_FOLDER },
          TMP_MOUNT,
          ...(certificateSecret ? [{ name: authority.name, mountPath: TLS_FOLDER }] : []),
        ],
        resources: containerResources(HISTORY_CLIENT),
        securityContext: confined(),
      },
    ],
  };
}
