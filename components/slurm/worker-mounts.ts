import { GPU_DRIVER_DIRECTORY } from "../catalog/nvidia";
import type { VmSize } from "../catalog/vm-sizes";
import type { SlurmClusterArgs } from "./args";
import { coverMount, fileMount, jailMounts, NO_TOKEN, scriptMount, type PodMount } from "./jail-mounts";
import { NCCL_SETTINGS_FILE, NCCL_TOPOLOGY_FILE } from "./nccl";
import type { WorkerMount } from "./resource-types";
import { SCRATCH_SOURCE } from "./scratch";
import { NODE_SYSCTLS } from "./user-namespaces";

/**
 * A pod sees only the devices that exist when it starts, and this mount makes the kubelet wait until the driver has
 * written the file. Requesting an RDMA resource would do the same, but would keep the cluster autoscaler from scaling a
 * node pool up from zero.
 */
const INFINIBAND_DRIVER: PodMount = {
  mount: { name: "infiniband-driver", mountPath: "/mnt/infiniband-driver-ready", readOnly: true },
  source: { hostPath: { path: "/run/mellanox/drivers/.driver-ready", type: "File" } },
};

const SCRATCH: PodMount = { mount: { name: "scratch", mountPath: "/tmp", readOnly: false }, source: SCRATCH_SOURCE };

/** The mounts of a worker inside the jail, and outside it for slurmd and enroot. They depend on no other node set. */
export function workerMounts(
  { gpus, localNvme, infinibandLinks, ncclLayout }: VmSize,
  cluster: SlurmClusterArgs,
): Record<"jailSubMounts" | "customVolumeMounts", WorkerMount[]> {
  const inJail = [
    ...jailMounts(cluster),
    ...(localNvme ? [SCRATCH] : []),
    ...(gpus > 0 ? [coverMount("no-driver-token", GPU_DRIVER_DIRECTORY)] : []),
    ...(ncclLayout
      ? [
          fileMount(cluster, "nccl-settings", "nccl.conf", NCCL_SETTINGS_FILE),
          fileMount(cluster, "nccl-topology", `${ncclLayout}.xml`, NCCL_TOPOLOGY_FILE),
        ]
      : []),
  ];
  const outsideJail = [
    scriptMount(cluster, "scripts-for-slurmd"),
    // This replaces the image's own file, because enroot keeps the first value that it reads.
    fileMount(cluster, "enroot-settings", "enroot.conf", "/etc/enroot/enroot.conf.d/custom-dirs.conf"),
    ...(ncclLayout
      ? [fileMount(cluster, "nccl-in-containers", "nccl.fstab", "/etc/enroot/mounts.d/50-nccl.fstab")]
      : []),
    ...(infinibandLinks > 0 ? [INFINIBAND_DRIVER] : []),
    NO_TOKEN,
    NODE_SYSCTLS,
  ];
  return { jailSubMounts: inJail.map(withSource), customVolumeMounts: outsideJail.map(withSource) };
}

function withSource({ mount, source }: PodMount): WorkerMount {
  return { ...mount, volumeSource: source };
}
