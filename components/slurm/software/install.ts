import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { MOUNTED_PACKAGES } from "../../catalog/software";
import { runOnce, type Task } from "../../common/jobs";
import { dependingOn, type Options } from "../../common/options";
import { asAdmin } from "../admin-job";
import type { SlurmClusterArgs } from "../args";
import { scriptPath } from "../cluster-files";
import { shareMounts, underJailDirectory } from "../jail-mounts";
import { softwareRecords } from "./records";

const RECORD_DIRECTORY = "/mnt/software";
/** A setup script may compile, and each file that is written costs several round trips to the share. */
const DEADLINE_MINUTES = 240;
/** apt retries its downloads by itself, and a script that has failed would only fail again. */
const RETRIES = 0;
/** A pod without requests is the first to be evicted. */
const RESOURCES = { requests: { cpu: "100m", memory: "512Mi" }, limits: { memory: "8Gi" } };

/** Packages set owners, modes and file capabilities, and run helpers as other users. */
const INSTALL_CAPABILITIES = ["AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "SETFCAP"];
const ENTER_CAPABILITIES = ["SETGID", "SETUID", "SYS_CHROOT"];
/** complete-jail.sh mounts, and then gives up both of these before anything of the jail runs. */
const MOUNT_CAPABILITIES = ["SETPCAP", "SYS_ADMIN"];

/** Installs the declared software in the jail. It needs a controller, to learn whether jobs are running. */
export function installSoftware(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource[] {
  const data = softwareRecords(args.software);
  if (Object.keys(data).length === 0) return [];
  const metadata = { name: `${args.name}-software`, namespace: args.namespace };
  const records = new core.ConfigMap(`${name}-software`, { metadata, data }, options);
  // Without its share, what a script writes to /shared would end up in the jail, hidden under the mount.
  const shares = shareMounts(args)
    .filter(({ mount }) => !mount.readOnly)
    .map(underJailDirectory);
  const recordMount = {
    mount: { name: "software", mountPath: RECORD_DIRECTORY, readOnly: true },
    source: { configMap: { name: metadata.name } },
  };
  const task = {
    name: "software",
    command: ["complete-jail.sh", scriptPath("install-software.sh"), RECORD_DIRECTORY],
    variables: { MOUNTED_PACKAGES: MOUNTED_PACKAGES.source, DEADLINE_MINUTES: String(DEADLINE_MINUTES) },
    mounts: [...shares, recordMount],
    capabilities: [...INSTALL_CAPABILITIES, ...ENTER_CAPABILITIES, ...MOUNT_CAPABILITIES],
    input: data,
    deadlineMinutes: DEADLINE_MINUTES,
  };
  return [runOnce(`${name}-software`, asInstaller(asAdmin(task, args)), dependingOn(options, records), RETRIES)];
}

/** Gives the container room to build software, and lifts the default AppArmor profile, which denies every mount. */
function asInstaller(task: Task): Task {
  const containers = task.pod.containers.map((container) => ({ ...container, resources: RESOURCES }));
  return { ...task, pod: { ...task.pod, containers, securityContext: { appArmorProfile: { type: "Unconfined" } } } };
}
