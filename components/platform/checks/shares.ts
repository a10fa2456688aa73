// What the Slurm cluster requires of its shares, beyond what `SharedStorage` checks. Paths are relative to `shares`.
import { makesLocksLocal } from "../../catalog/file-systems";
import { breaksJail, cachesTooLongForJail } from "../../catalog/jail";
import { isSimpleName } from "../../catalog/names";
import { SOPERATOR } from "../../catalog/soperator";
import { jailPathErrors, jailPathWarnings } from "../../slurm";
import { definitionOf, kindOf, kindsWhere, shareMountPath, type ShareArgs, type Shares } from "../../storage";
import { prefixPaths } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import { HOME, JAIL, SCHED, sharesInJail } from "../shares";

const HOME_PATH = "/home";

export function clusterShareErrors(shares: Shares): ValidationError[] {
  const check = (names: string[], errorsOf: (share: ShareArgs) => ValidationError[]): ValidationError[] =>
    names.flatMap((name) => prefixPaths([name], errorsOf(shares[name] ?? {})));
  const inJail = sharesInJail(shares);
  const homes = inJail.filter(([name, share]) => name === HOME || shareMountPath(name, share) === HOME_PATH);
  const homeNames = homes.map(([name]) => name);
  return [
    // An invalid name already has an error, and would get a second for the default path made from it.
    ...inJail
      .filter(([name]) => isSimpleName(name))
      .flatMap(([name, share]) => jailPathErrors([name, "mountPath"], shareMountPath(name, share))),
    ...check([JAIL, SCHED, HOME], readOnlyErrors),
    ...check([JAIL], jailErrors),
    ...check([JAIL, SCHED], systemShareErrors),
    ...check(homeNames, homeErrors),
  ];
}

export function clusterShareWarnings(shares: Shares): Warning[] {
  const hasHomes = sharesInJail(shares).some(([name, share]) => shareMountPath(name, share) === HOME_PATH);
  const message = "No share is mounted at /home, so home directories are in the jail, and repopulating it erases them.";
  return [
    ...warningIf(!hasHomes, "homes-in-jail", [HOME, "mountPath"], message),
    ...sharesInJail(shares).flatMap(([name, share]) =>
      jailPathWarnings([name, "mountPath"], shareMountPath(name, share)),
    ),
  ];
}

function readOnlyErrors({ readOnly = false }: ShareArgs): ValidationError[] {
  return errorIf(readOnly, ["readOnly"], true, "The cluster must be able to write to this share. Remove readOnly.");
}

function systemShareErrors(share: ShareArgs): ValidationError[] {
  const reason = definitionOf(share).cluster.unfitForSystemShares;
  if (reason === undefined) return [];
  const fitKinds = kindsWhere(({ cluster }) => cluster.unfitForSystemShares === undefined);
  return [invalid(["kind"], share.kind, `${reason} Choose ${fitKinds.join(" or ")}.`)];
}

function homeErrors(share: ShareArgs): ValidationError[] {
  const needsLocks = "Home directories need locks that hold across nodes";
  const noLocks = `${needsLocks}, and a ${kindOf(share)} share has none. Choose another kind.`;
  return [
    ...errorIf(!definitionOf(share).cluster.hasSharedLocks, ["kind"], share.kind, noLocks),
    ...optionErrors(share, makesLocksLocal, `${needsLocks}. Remove this.`),
  ];
}

function jailErrors(jail: ShareArgs): ValidationError[] {
  const { mountPath, inFstab = false } = jail;
  const notMounted =
    "The jail is the root file system of the login nodes and jobs, and is mounted nowhere else. Remove this.";
  const stale = `Slurm would reload a stale configuration. Cache for at most ${SOPERATOR.maxJailCacheSeconds} seconds.`;
  return [
    ...errorIf(mountPath !== undefined, ["mountPath"], mountPath, notMounted),
    ...errorIf(inFstab, ["inFstab"], true, notMounted),
    ...optionErrors(jail, cachesTooLongForJail, stale),
    ...optionErrors(jail, breaksJail, "The jail must support running programs, sudo and locks. Remove this."),
  ];
}

function optionErrors(share: ShareArgs, isRefused: (option: string) => boolean, message: string): ValidationError[] {
  const { mountOptions = [] } = share;
  return mountOptions.flatMap((option, index) => errorIf(isRefused(option), ["mountOptions", index], option, message));
}
