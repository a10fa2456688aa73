// The mount options that Soperator's jail cannot work with. Each function takes one option, as name or name=value.
import { CACHE_OPTIONS } from "./azure-files";
import { makesLocksLocal } from "./file-systems";
import { SOPERATOR } from "./soperator";

/** Whether the option prevents running programs, sudo, or locking across nodes. */
export function breaksJail(option: string): boolean {
  return option === "noexec" || option === "nosuid" || makesLocksLocal(option);
}

/** Whether the option caches attributes for longer than Soperator waits before Slurm reloads its configuration. */
export function cachesTooLongForJail(option: string): boolean {
  const [name = "", seconds] = option.split("=");
  return CACHE_OPTIONS.includes(name) && Number(seconds) > SOPERATOR.maxJailCacheSeconds;
}
