import type { input } from "@pulumi/kubernetes/types";
import { USER_NAMESPACE_SYSCTL } from "../catalog/aks";
import { DEFAULT_SECCOMP, PRIVILEGED } from "../common/pod-security";
import type { PodMount } from "./jail-mounts";

/** Soperator gives a pod a volume only if slurmd mounts it too. This mount is outside the jail. */
export const NODE_SYSCTLS: PodMount = {
  mount: { name: "node-sysctls", mountPath: "/mnt/node-sysctls", readOnly: true },
  source: { hostPath: { path: "/proc/sys/kernel", type: "Directory" } },
};

/** An init container that lets users start containers on the worker's node. AKS cannot set this sysctl itself. */
export function allowUserNamespaces(image: string): input.core.v1.Container {
  const { name, mountPath } = NODE_SYSCTLS.mount;
  return {
    name: "allow-user-namespaces",
    image,
    command: ["sh", "-c", '[ ! -e "$0" ] || echo 0 >"$0"', `${mountPath}/${USER_NAMESPACE_SYSCTL}`],
    volumeMounts: [{ name, mountPath }],
    resources: { requests: { cpu: "10m", memory: "16Mi" }, limits: { memory: "64Mi" } },
    securityContext: { ...PRIVILEGED, ...DEFAULT_SECCOMP },
  };
}
