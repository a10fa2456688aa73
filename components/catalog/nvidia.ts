/** The GPU driver's container exposes its whole file system here, including its ServiceAccount token. */
export const GPU_DRIVER_DIRECTORY = "/run/nvidia";

export const GPU_RESOURCE = "nvidia.com/gpu";

export const GPU_TAINT = `${GPU_RESOURCE}=present:NoSchedule`;

/** The Network Operator ignores a NicClusterPolicy with any other name. */
export const NIC_POLICY_NAME = "nic-cluster-policy";
