import type * as pulumi from "@pulumi/pulumi";
import { IMAGES } from "../catalog/versions";
import { runOnce } from "../common/jobs";
import { mirrored, type RegistryArgs } from "../common/mirror";
import type { Options } from "../common/options";
import { confined } from "../common/pod-security";

/**
 * Takes the volume's root, a mode for it and, optionally, a directory to create. A new share is world-writable, which
 * lets any user rename other users' files; any other mode was chosen deliberately and stays. The new directory's parent
 * keeps other users out, whatever mode the directory itself is given later.
 */
const PREPARE_SCRIPT = `set -eu
cd "$1"
if [ "$(stat -c %a .)" = 777 ]; then chmod "$2" .; fi
if [ -n "\${3:-}" ]; then
  mkdir -p "./$3"
  chmod 700 "$(dirname "./$3")"
fi
`;

/** Takes the volume's root. A new Blob container has mode 0750; once it holds files, that mode may be deliberate. */
const OPEN_SCRIPT = `set -eu
cd "$1"
if [ "$(stat -c %a .)" = 750 ] && [ "$(find . | head -n 2)" = . ]; then chmod 755 .; fi
`;

const ROOT = "/volume";

interface VolumeJob extends RegistryArgs {
  readonly jobName: string;
  readonly namespace: pulumi.Input<string>;
  readonly claimName: pulumi.Input<string>;
}

interface Preparation extends VolumeJob {
  readonly mode: "755" | "1777";
  readonly directory?: string;
}

export function prepareVolume(name: string, preparation: Preparation, options: Options): pulumi.Resource {
  const { mode, directory = "" } = preparation;
  return runOnVolume(name, preparation, ["sh", "-c", PREPARE_SCRIPT, "prepare", ROOT, mode, directory], options);
}

export function openVolume(name: string, job: VolumeJob, options: Options): pulumi.Resource {
  return runOnVolume(name, job, ["sh", "-c", OPEN_SCRIPT, "open", ROOT], options);
}

/** Runs the command once. Pulumi waits for the Job, so this also proves that the nodes can mount the volume. */
function runOnVolume(name: string, job: VolumeJob, command: string[], options: Options): pulumi.Resource {
  const { jobName, namespace, claimName } = job;
  const container = {
    name: "prepare",
    image: mirrored(IMAGES.shell, job),
    command,
    volumeMounts: [{ name: "volume", mountPath: ROOT }],
    resources: { requests: { cpu: "10m", memory: "32Mi" }, limits: { memory: "32Mi" } },
    // The volume's root need not belong to root.
    securityContext: { ...confined("DAC_OVERRIDE", "FOWNER"), runAsUser: 0 },
  };
  const pod = {
    automountServiceAccountToken: false,
    containers: [container],
    volumes: [{ name: "volume", persistentVolumeClaim: { claimName } }],
  };
  return runOnce(name, { name: jobName, namespace, pod, input: null, deadlineMinutes: 10 }, options);
}
