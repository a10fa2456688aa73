import type * as pulumi from "@pulumi/pulumi";
import { TOKEN_DIRECTORY } from "../catalog/aks";
import { shareVolumeName } from "../catalog/names";
import { SOPERATOR } from "../catalog/soperator";
import { compareText } from "../util/collections";
import type { SlurmClusterArgs } from "./args";
import { filesSource } from "./cluster-files";
import { jobIdentityMounts } from "./job-identity";
import type { SubMount, VolumeSource } from "./resource-types";

export interface PodMount {
  readonly mount: SubMount;
  readonly source: VolumeSource;
}

export function claimSource(claimName: pulumi.Input<string>): VolumeSource {
  return { persistentVolumeClaim: { claimName } };
}

/** The cluster's `mounts`, ordered so that a nested mount comes after the mount that contains it. */
export function shareMounts(args: SlurmClusterArgs): PodMount[] {
  return Object.entries(args.mounts ?? {})
    .sort(([, a], [, b]) => compareText(a.mountPath, b.mountPath))
    .map(([name, { claimName, mountPath, readOnly = false }]) => ({
      mount: { name: shareVolumeName(name), mountPath, readOnly },
      source: claimSource(claimName),
    }));
}

/** Moves a mount from its path inside the jail to where that is in a Job's container. */
export function underJailDirectory({ mount, source }: PodMount): PodMount {
  return { mount: { ...mount, mountPath: SOPERATOR.jailDirectory + mount.mountPath }, source };
}

export function scriptMount(args: SlurmClusterArgs, name = "scripts"): PodMount {
  return { mount: { name, mountPath: SOPERATOR.scriptDirectory, readOnly: true }, source: filesSource(args) };
}

/** Mounts a single file from the cluster's ConfigMap. */
export function fileMount(args: SlurmClusterArgs, name: string, file: string, mountPath: string): PodMount {
  return { mount: { name, subPath: file, mountPath, readOnly: true }, source: filesSource(args, file) };
}

/** Mounts an empty directory over one that users must not read. */
export function coverMount(name: string, mountPath: string): PodMount {
  return { mount: { name, mountPath, readOnly: true }, source: { emptyDir: {} } };
}

/** The jail exposes the container's /run, and Soperator has no setting that leaves the ServiceAccount token out. */
export const NO_TOKEN = coverMount("no-token", TOKEN_DIRECTORY);

/** The mounts in the jail that login nodes and workers have in common. */
export function jailMounts(args: SlurmClusterArgs): PodMount[] {
  return [...shareMounts(args), scriptMount(args), ...jobIdentityMounts(args)];
}
