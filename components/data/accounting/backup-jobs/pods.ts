// The pods in which the scripts of this directory run.
import type * as pulumi from "@pulumi/pulumi";
import { IMAGES } from "../../../catalog/versions";
import type { Task } from "../../../common/jobs";
import { environment, scheduling } from "../../../common/kubernetes";
import { mirrored } from "../../../common/mirror";
import { confined, TMP_MOUNT, TMP_VOLUME } from "../../../common/pod-security";
import type { AccountingDatabaseArgs } from "../args";
import { serverName } from "../restore";

const SCRIPT_DIRECTORY = "/backups";
const POLL_SECONDS = 10;

/** The environment variables of a script. */
export type Settings = Record<string, pulumi.Input<string>>;

export function scriptsName({ name }: AccountingDatabaseArgs): string {
  return `${name}-backup-jobs`;
}

export function podSpec(
  args: AccountingDatabaseArgs,
  serviceAccountName: pulumi.Input<string>,
  [script, ...scriptArgs]: [string, ...string[]],
  settings: Settings,
): Task["pod"] {
  const shared = { NAMESPACE: args.namespace, SERVER: serverName(args), POLL_SECONDS: String(POLL_SECONDS) };
  return {
    ...scheduling(args.placement),
    serviceAccountName,
    volumes: [{ name: "scripts", configMap: { name: scriptsName(args) } }, TMP_VOLUME],
    containers: [
      {
        name: "backups",
        // This image has curl and gzip. The share snapshots use it too, so there is one image fewer to mirror.
        image: mirrored(IMAGES.azureCli, args),
        command: ["bash", `${SCRIPT_DIRECTORY}/${script}`, ...scriptArgs],
        env: environment({ ...shared, ...settings }),
        volumeMounts: [{ name: "scripts", mountPath: SCRIPT_DIRECTORY }, TMP_MOUNT],
        resources: { requests: { cpu: "50m", memory: "64Mi" }, limits: { memory: "256Mi" } },
        securityContext: { ...confined(), runAsUser: 65_532, runAsNonRoot: true },
      },
    ],
  };
}
