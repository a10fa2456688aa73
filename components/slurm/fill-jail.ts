import type * as pulumi from "@pulumi/pulumi";
import { runOnce } from "../common/jobs";
import { scheduling } from "../common/kubernetes";
import type { Options } from "../common/options";
import { confined, TMP_MOUNT, TMP_VOLUME } from "../common/pod-security";
import { jailMount, volumesOf } from "./admin-job";
import type { SlurmClusterArgs } from "./args";
import { scriptPath } from "./cluster-files";
import { jailImage } from "./images";
import { scriptMount } from "./jail-mounts";

/** Each of the jail's files costs several round trips to the share. It has not been timed on Azure Files. */
const FILL_MINUTES = 240;

/** Restoring a root file system sets owners, modes, devices and extended attributes. */
const RESTORE_CAPABILITIES = ["CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "MKNOD", "SETFCAP", "SYS_ADMIN"];
/** Checking the jail runs a shell in it as an ordinary user. */
const CHECK_CAPABILITIES = ["SETGID", "SETUID", "SYS_CHROOT"];

/** The retries resume an interrupted fill. There are few, because an invalid jail is reported only after the last. */
const RETRIES = 2;

/** The image contains the jail as a restic repository, which restic locks even to read it. */
const REPOSITORY_LOCKS = {
  mount: { name: "repository-locks", mountPath: "/jail_restic/locks", readOnly: false },
  source: { emptyDir: {} },
};

/** Populates an empty jail, or checks one that is already populated. Soperator's own Job then has nothing to do. */
export function fillJail(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource {
  const mounts = [jailMount(args), scriptMount(args), REPOSITORY_LOCKS];
  const container = {
    name: "fill-jail",
    image: jailImage(args),
    command: [scriptPath("fill-jail.sh")],
    volumeMounts: [TMP_MOUNT, ...mounts.map(({ mount }) => mount)],
    // A pod without requests is the first to be evicted.
    resources: { requests: { cpu: "100m", memory: "512Mi" }, limits: { memory: "8Gi" } },
    securityContext: confined(...RESTORE_CAPABILITIES, ...CHECK_CAPABILITIES),
  };
  const pod = {
    ...scheduling(args.placement),
    automountServiceAccountToken: false,
    volumes: [TMP_VOLUME, ...volumesOf(mounts)],
    containers: [container],
  };
  const task = { name: container.name, namespace: args.namespace, pod, input: null, deadlineMinutes: FILL_MINUTES };
  return runOnce(`${name}-fill-jail`, task, options, RETRIES);
}
