// How the shares are mounted on the CycleCloud server, and on the nodes of its Slurm template.
import { SLURM_TEMPLATE_MOUNTS } from "../catalog/cyclecloud";
import {
  MountType,
  overrideOptions,
  renderMountScript,
  shareMountPath,
  shareMountType,
  sharesInFstab,
  type Mount,
} from "../storage";
import { own } from "../util/collections";
import type { Warning } from "../validation/warnings";
import type { PlatformSettings } from "./settings";

interface CycleCloudSupport {
  /** Whether the server mounts this type of file system. */
  readonly onServer: boolean;
  /** Whether the Slurm template can mount it at one of its own paths. */
  readonly inTemplate: boolean;
  /** Whether the template must be told its export path. */
  readonly needsExportPath: boolean;
}

const SUPPORT: Readonly<Record<MountType, CycleCloudSupport>> = {
  nfs: { onServer: true, inTemplate: true, needsExportPath: true },
  aznfs: { onServer: true, inTemplate: false, needsExportPath: true },
  // The server's image follows Ubuntu's newest kernel, for which there is often no client. The template adds the file
  // system's name itself.
  lustre: { onServer: false, inTemplate: true, needsExportPath: false },
};

export function serverMountScript(mounts: readonly Mount[]): string {
  return renderMountScript(mounts.filter(({ type = MountType.Nfs }) => SUPPORT[type].onServer));
}

/** Leaves out the paths that the template mounts itself, and those that its mounts would hide. */
export function nodeMountScript(mounts: readonly Mount[]): string {
  return renderMountScript(mounts.filter(({ mountPath }) => templatePathOver(mountPath) === undefined));
}

/** The parameters, as JSON, that make the template mount the shares instead of the scheduler's built-in NFS exports. */
export function slurmTemplateParameters(mounts: readonly Mount[]): string {
  const entries = mounts.flatMap((mount): [string, string | boolean][] => {
    const { type = MountType.Nfs, options = [] } = mount;
    const { inTemplate, needsExportPath } = SUPPORT[type];
    const names = own(SLURM_TEMPLATE_MOUNTS, mount.mountPath);
    if (!names || !inTemplate) return [];
    // CycleCloud mounts the share itself, instead of leaving that to systemd on first use.
    const plainOptions = options.filter((option) => option !== "x-systemd.automount");
    return [
      [names.useBuiltin, false],
      [names.type, type],
      [names.address, mount.server],
      [names.exportPath, needsExportPath ? mount.exportPath : ""],
      [names.options, overrideOptions(plainOptions, mount.readOnly ? ["ro"] : []).join(",")],
    ];
  });
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

/** Warns about the shares that neither the script nor the parameters mount on the nodes. */
export function nodeMountWarnings(settings: PlatformSettings): Warning[] {
  return sharesInFstab(settings.shares).flatMap(([name, share]) => {
    const mountPath = shareMountPath(name, share);
    const taken = templatePathOver(mountPath);
    const type = shareMountType(share, settings);
    if (taken === undefined || (taken === mountPath && SUPPORT[type].inTemplate)) return [];
    const unsupported = type === MountType.AzNfs ? "has no encrypted NFS" : `does not support ${type}`;
    const reason = taken === mountPath ? unsupported : "would hide this share";
    const message =
      `CycleCloud's Slurm template mounts ${taken} itself and ${reason}, so its nodes do not get the share. ` +
      `Set a mountPath outside ${taken}, or set inFstab: false.`;
    return [{ rule: "share-not-on-cyclecloud-nodes", path: ["shares", name], message }];
  });
}

/** The template's mount point that is, or contains, this path. */
function templatePathOver(mountPath: string): string | undefined {
  return Object.keys(SLURM_TEMPLATE_MOUNTS).find((path) => `${mountPath}/`.startsWith(`${path}/`));
}
