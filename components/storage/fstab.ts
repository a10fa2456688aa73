import { compareText, repeats } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { invalid, throwIfInvalid, type ValidationError } from "../validation/errors";
import { mountErrors, MountType, normalPath, overrideOptions, type Mount } from "./mount";

/** Wait for the network, and boot even if the server is away. */
const BOOT_OPTIONS = ["_netdev", "nofail"];

/**
 * Renders mounts as the lines of an fstab, each mount after those that it lies in.
 * Throws an `InvalidInputError` for anything that would add a line, a field or an option.
 */
export function renderFstab(mounts: readonly Mount[]): string {
  throwIfInvalid("The list of mounts", fstabErrors(mounts));
  return mounts
    .map((mount) => ({ ...mount, mountPath: normalPath(mount.mountPath) }))
    .sort((a, b) => compareText(a.mountPath, b.mountPath))
    .map(renderLine)
    .join("");
}

function fstabErrors(mounts: readonly Mount[]): ValidationError[] {
  return [
    ...mounts.flatMap((mount, index) => prefixPaths([index], mountErrors(mount))),
    ...repeats([...mounts.entries()], ([, { mountPath }]) => normalPath(mountPath)).map(([[index, mount], [first]]) =>
      invalid([index, "mountPath"], mount.mountPath, `Mount ${first} has this path too. Give each its own.`),
    ),
  ];
}

function renderLine({ server, exportPath, mountPath, type = MountType.Nfs, options = [], readOnly }: Mount): string {
  const allOptions = overrideOptions(options, [...(readOnly ? ["ro"] : []), ...BOOT_OPTIONS]);
  const network = type === MountType.Lustre ? "@tcp" : "";
  return `${server}${network}:${escapeField(exportPath)} ${escapeField(mountPath)} ${type} ${allOptions.join(",")} 0 0\n`;
}

/** fstab separates fields by blanks, and writes those within a field in octal. */
function escapeField(text: string): string {
  return text.replace(/[ \t\\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}
