// How the shares reach CycleCloud's server, and the nodes of its Slurm template.
import { SLURM_TEMPLATE_MOUNTS } from "../catalog/cyclecloud";
import { ShareKind } from "../storage/args";
import { MountType, overrideOptions, type Mount } from "../storage/mount";
import { kindOf, shareMountPath, sharesInFstab } from "../storage/shares";
import { renderMountScript } from "../storage/vm/mount-script";
import { own } from "../util/collections";
import type { Warning } from "../validation/warnings";
import type { PlatformSettings } from "./settings";

/** The server's image follows Ubuntu's newest kernel, for which there is often no Lustre client. */
export function serverMountScript(mounts: readonly Mount[]): string {
  return renderMountScript(mounts.filter(({ type }) => type !== MountType.Lustre));
}

/** Leaves the template its own paths, and what its mounts would hide. */
export function nodeMountScript(mounts: readonly Mount[]): string {
  return renderMountScript(mounts.filter(({ mountPath }) => templatePathOver(mountPath) === undefined));
}

/** As JSON, the parameters with which the template mounts our shares in place of the scheduler's own disks. */
export function slurmTemplateParameters(mounts: readonly Mount[]): string {
  const entries = mounts.flatMap((mount): [string, string | boolean][] => {
    const { type = MountType.Nfs, options = [] } = mount;
    const names = own(SLURM_TEMPLATE_MOUNTS, mount.mountPath);
    if (!names || type === MountType.AzNfs) return [];
    // CycleCloud mounts them by itself, and not on first use.
    const plainOptions = options.filter((option) => option !== "x-systemd.automount");
    return [
      [names.useBuiltin, false],
      [names.type, type],
      [names.address, mount.server],
      // The template puts the name of Lustre's file system in front.
      [names.exportPath, type === MountType.Lustre ? "" : mount.exportPath],
      [names.options, overrideOptions(plainOptions, mount.readOnly ? ["ro"] : []).join(",")],
    ];
  });
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

/** Names the shares that neither the script nor the parameters bring to the nodes. */
export function nodeMountWarnings({ shares, encryptNfs }: PlatformSettings): Warning[] {
  return sharesInFstab(shares).flatMap(([name, share]) => {
    const mountPath = shareMountPath(name, share);
    const taken = templatePathOver(mountPath);
    const isEncrypted = encryptNfs && kindOf(share) === ShareKind.Files;
    if (taken === undefined || (taken === mountPath && !isEncrypted)) return [];
    const reason = taken === mountPath ? "has no encrypted NFS" : "would hide this share";
    const message = `CycleCloud's Slurm template mounts ${taken} itself and ${reason}, so its nodes go without the share. Give it a mountPath outside ${taken}, or set inFstab: false.`;
    return [{ rule: "share-not-on-cyclecloud-nodes", path: ["shares", name], message }];
  });
}

function templatePathOver(mountPath: string): string | undefined {
  return Object.keys(SLURM_TEMPLATE_MOUNTS).find((path) => `${mountPath}/`.startsWith(`${path}/`));
}
