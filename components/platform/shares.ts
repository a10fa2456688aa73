import { CACHE_OPTIONS } from "../catalog/azure-files";
import { LOCAL_LOCK_OPTIONS } from "../catalog/file-systems";
import { isSimpleName } from "../catalog/names";
import { JAIL_BREAKING_OPTIONS, SOPERATOR } from "../catalog/soperator";
import { jailPathErrors } from "../slurm/checks";
import { ShareKind, type ShareArgs, type StorageSettings } from "../storage/args";
import { sharesErrors } from "../storage/checks";
import { optionName } from "../storage/mount";
import { kindOf, shareMountPath, type Shares } from "../storage/shares";
import { mapValues, sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import type { Warning } from "../validation/warnings";

/** The root file system that users see. */
export const JAIL = "jail";
/** The scheduler's state, hidden from jobs. */
export const SCHED = "sched";
/** People's files, kept apart so that refreshing the jail never touches them. */
export const HOME = "home";

const STANDARD_SHARES: Shares = {
  // Sized for the IOPS that a root file system needs, more than for its contents.
  [JAIL]: { sizeGiB: 512, inFstab: false, mountOptions: [`actimeo=${SOPERATOR.maxJailCacheSeconds}`] },
  [SCHED]: { sizeGiB: 100 },
  shared: { sizeGiB: 256 },
  [HOME]: { sizeGiB: 256 },
};

/** The user's shares over the four that always exist. */
export function withStandardShares(shares: Shares = {}): Record<string, ShareArgs> {
  const standard = mapValues(STANDARD_SHARES, ({ sizeGiB, ...defaults }, name) => {
    const kind = kindOf(shares[name] ?? {});
    return {
      ...defaults,
      ...(kind === ShareKind.Files && { sizeGiB }),
      // Filling the jail deletes whatever is not in its image, and would fail at this folder.
      ...(kind === ShareKind.NetApp && name === JAIL && { hideSnapshots: true }),
      ...shares[name],
    };
  });
  // The user's options keep their positions, which the paths of errors name.
  const userOptions = shares[JAIL]?.mountOptions ?? [];
  const ours = (STANDARD_SHARES[JAIL]?.mountOptions ?? []).filter(
    (option) => !userOptions.some((other) => optionName(other) === optionName(option)),
  );
  return { ...shares, ...standard, [JAIL]: { ...standard[JAIL], mountOptions: [...userOptions, ...ours] } };
}

/** The shares that login and jobs see. */
export function sharesInJail(shares: Shares): [string, ShareArgs][] {
  return sortedEntries(shares).filter(([name]) => name !== JAIL && name !== SCHED);
}

export function platformShareErrors(shares: Shares, storage: StorageSettings): ValidationError[] {
  const { [JAIL]: jail = {}, [SCHED]: sched = {}, [HOME]: home = {} } = shares;
  const mustBeWritable = (name: string, { readOnly = false }: ShareArgs): ValidationError[] =>
    errorIf(readOnly, [name, "readOnly"], true, "The cluster must be able to write to this share. Remove readOnly.");
  return [
    ...sharesErrors(shares, storage),
    ...sharesInJail(shares)
      .filter(([name]) => isSimpleName(name))
      .flatMap(([name, share]) => jailPathErrors([name, "mountPath"], shareMountPath(name, share))),
    ...[mustBeWritable(JAIL, jail), mustBeWritable(SCHED, sched), mustBeWritable(HOME, home)].flat(),
    ...prefixPaths([JAIL], jailErrors(jail)),
    ...[JAIL, SCHED].flatMap((name) => prefixPaths([name], ownUseErrors(shares[name] ?? {}))),
    ...sharesInJail(shares)
      .filter(([name, share]) => name === HOME || shareMountPath(name, share) === "/home")
      .flatMap(([name, share]) => prefixPaths([name], homeErrors(share))),
  ];
}

const UNFIT_FOR_THE_CLUSTER: Partial<Record<ShareKind, string>> = {
  Blob: "Blob NFS has no locks or hard links.",
  Lustre: "Lustre is slow with small files, and pauses for maintenance, which would stop the whole cluster.",
  ExistingNfs: "The cluster erases or takes over what this share holds, which must not happen to a server of yours.",
};

function ownUseErrors({ kind = ShareKind.Files }: ShareArgs): ValidationError[] {
  const reason = UNFIT_FOR_THE_CLUSTER[kind];
  return reason === undefined ? [] : [invalid(["kind"], kind, `${reason} Choose Files or NetApp.`)];
}

function homeErrors({ kind, mountOptions = [] }: ShareArgs): ValidationError[] {
  const needsLocks = "Homes need locks that hold across nodes";
  return [
    ...errorIf(kind === ShareKind.Blob, ["kind"], kind, `${needsLocks}, and Blob NFS has none. Choose another kind.`),
    ...mountOptions.flatMap((option, index) =>
      errorIf(
        LOCAL_LOCK_OPTIONS.includes(optionName(option)),
        ["mountOptions", index],
        option,
        `${needsLocks}. Remove this.`,
      ),
    ),
  ];
}

function jailErrors({ mountPath, inFstab = false, mountOptions = [] }: ShareArgs): ValidationError[] {
  const notMounted = "The jail is the root file system of login and jobs, and is mounted nowhere else. Remove this.";
  const { maxJailCacheSeconds } = SOPERATOR;
  const stale = `Slurm would reload a stale configuration. Cache for at most ${maxJailCacheSeconds} seconds.`;
  return [
    ...errorIf(mountPath !== undefined, ["mountPath"], mountPath, notMounted),
    ...errorIf(inFstab, ["inFstab"], true, notMounted),
    ...mountOptions.flatMap((option, index) => {
      const [name = "", value] = option.split("=");
      const path = ["mountOptions", index];
      return [
        ...errorIf(CACHE_OPTIONS.includes(name) && Number(value) > maxJailCacheSeconds, path, option, stale),
        ...errorIf(
          JAIL_BREAKING_OPTIONS.includes(name),
          path,
          option,
          "The jail needs programs, sudo and locks. Remove this.",
        ),
      ];
    }),
  ];
}

export function shareWarnings(shares: Shares): Warning[] {
  if (sharesInJail(shares).some(([name, share]) => shareMountPath(name, share) === "/home")) return [];
  const message = "No share is mounted at /home, so home folders lie in the jail, and refreshing it erases them.";
  return [{ rule: "homes-in-jail", path: [HOME, "mountPath"], message }];
}
