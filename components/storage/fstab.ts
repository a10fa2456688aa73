import { compareText, repeats } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { normalPath } from "../util/posix";
import { invalid, InvalidInputError, throwIfInvalid } from "../validation/errors";
import { MountType, overrideOptions, type Mount } from "./mount";
import { MOUNT_CLIENTS } from "./mount-clients";
import { readMount } from "./read-mount";

const SUBJECT = "The list of mounts";

/** Wait for the network, and boot even if the server is unreachable. */
const BOOT_OPTIONS = ["_netdev", "nofail"];

/**
 * Renders mounts as the lines of an fstab, with each nested mount after its parent. Throws an `InvalidInputError` for a
 * malformed mount, including any value that would inject a line, a field or an option.
 */
export function renderFstab(mounts: readonly Mount[]): string {
  return checkMounts(mounts)
    .map((mount) => ({ ...mount, mountPath: normalPath(mount.mountPath) }))
    .sort((a, b) => compareText(a.mountPath, b.mountPath))
    .map(renderLine)
    .join("");
}

/** Returns the mounts as parsed, or throws an `InvalidInputError` with all their errors. */
export function checkMounts(input: unknown): Mount[] {
  if (!Array.isArray(input)) {
    const message = "Expected a list of mounts. If they are Outputs, call this inside pulumi.all(mounts).apply().";
    throw new InvalidInputError(SUBJECT, [invalid([], undefined, message)]);
  }
  const readings = Array.from(input, (mount) => readMount(mount));
  const errors = readings.flatMap((reading, index) => prefixPaths([index], reading.errors));
  const mounts = readings.map(({ value }) => value);
  // A mount without a path already has an error.
  const placed = [...mounts.entries()].filter(([, { mountPath }]) => mountPath !== "");
  const duplicates = repeats(placed, ([, { mountPath }]) => normalPath(mountPath)).map(([[index, mount], [first]]) =>
    invalid([index, "mountPath"], mount.mountPath, `Mount ${first} has the same path. Move one of them.`),
  );
  throwIfInvalid(SUBJECT, [...errors, ...duplicates]);
  return mounts;
}

function renderLine(mount: Mount): string {
  const { mountPath, type = MountType.Nfs, options = [], readOnly } = mount;
  const allOptions = overrideOptions(options, readOnly ? ["ro", ...BOOT_OPTIONS] : BOOT_OPTIONS);
  const device = MOUNT_CLIENTS[type].device(mount);
  return `${escapeField(device)} ${escapeField(mountPath)} ${type} ${allOptions.join(",")} 0 0\n`;
}

/** An fstab separates fields by whitespace, so whitespace and backslashes within a field are written in octal. */
function escapeField(text: string): string {
  return text.replace(/[ \t\\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}
