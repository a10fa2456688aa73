import * as apps from "@pulumi/kubernetes/apps/v1";
import { scheduling } from "../common/kubernetes";
import type { Options } from "../common/options";
import { confined, DEFAULT_SECCOMP, PRIVILEGED } from "../common/pod-security";
import { required } from "../util/collections";
import type { PlacedNodeSetArgs, SlurmClusterArgs } from "./args";
import { SCRIPTS } from "./cluster-files";
import { imageReference, slurmImages } from "./images";
import type { VolumeSource } from "./resource-types";

/** It is under /run, so that after a reboot it does not exist until the disks are mounted again. */
const SCRATCH_DIRECTORY = "/run/azure-slurm/scratch";

/** The kubelet does not start a worker until this directory exists. */
export const SCRATCH_SOURCE: VolumeSource = { hostPath: { path: `${SCRATCH_DIRECTORY}/tmp`, type: "Directory" } };

/** Mounts the local NVMe disks on each node of a node set, using the node's own programs. */
export function createScratch(
  name: string,
  [setName, set]: [string, PlacedNodeSetArgs],
  cluster: SlurmClusterArgs,
  options: Options,
): void {
  const labels = { "azure-slurm/scratch-of": setName };
  // The smallest of the images that a worker's node pulls anyway.
  const image = imageReference(slurmImages(cluster, "workers").munge);
  const resources = { requests: { cpu: "1m", memory: "8Mi" }, limits: { memory: "512Mi" } };
  const onNode = ["nsenter", "--target=1", "--mount", "bash", "-c", required(SCRIPTS, "mount-scratch.sh")];
  const command = [...onNode, "mount-scratch", SCRATCH_DIRECTORY];
  const pod = {
    ...scheduling(set.placement),
    hostPID: true,
    automountServiceAccountToken: false,
    securityContext: DEFAULT_SECCOMP,
    initContainers: [{ name: "mount", image, command, resources, securityContext: PRIVILEGED }],
    containers: [{ name: "done", image, command: ["sleep", "infinity"], resources, securityContext: confined() }],
  };
  new apps.DaemonSet(
    `${name}-${setName}-scratch`,
    {
      metadata: { name: `${setName}-scratch`, namespace: cluster.namespace },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
    },
    options,
  );
}
