import type { input } from "@pulumi/kubernetes/types";

/** For a pod's security context. Kubernetes applies no seccomp profile unless one is named. */
export const DEFAULT_SECCOMP = { seccompProfile: { type: "RuntimeDefault" } };

/** For a container that has to write to its image's file system. */
export const UNPRIVILEGED = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };

/** A container with a read-only root file system, and no capabilities but those named. */
export function confined(...capabilities: readonly string[]): input.core.v1.SecurityContext {
  return {
    ...UNPRIVILEGED,
    readOnlyRootFilesystem: true,
    capabilities: { drop: ["ALL"], ...(capabilities.length > 0 && { add: [...capabilities] }) },
  };
}

/** For a container that changes its node. */
export const PRIVILEGED = { privileged: true, readOnlyRootFilesystem: true };

/** A writable /tmp for a confined container. */
export const TMP_VOLUME = { name: "tmp", emptyDir: {} };
export const TMP_MOUNT = { name: TMP_VOLUME.name, mountPath: "/tmp" };
