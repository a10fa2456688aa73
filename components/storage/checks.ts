import { AZURE_FILES } from "../catalog/azure-files";
import { NAME_LIMITS } from "../catalog/names";
import { scopeErrors } from "../common/azure-scope";
import { sortedEntries, sortedUnique } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../validation/errors";
import { mountClashErrors } from "../validation/mounts";
import { storageNameErrors } from "../validation/names";
import { combine, validation, type Validation } from "../validation/validation";
import { warningIf, type Warning } from "../validation/warnings";
import { type ShareArgs, type SharedStorageArgs } from "./args";
import { ALL_KINDS, SHARE_KINDS } from "./kinds";
import { mountPathErrors } from "./mount";
import { shareOptionErrors } from "./mount-options";
import { definitionOf, kindOf, kindsInUse, kindsWhere, shareMountPoint, sharesOfKind, withDefaultSize } from "./shares";
import { snapshotRetentionErrors } from "./snapshots/retention";

const MAX_SHARES = 200;

const KIND_SPECIFIC_KEYS = sortedUnique(Object.values(SHARE_KINDS).flatMap(({ keys }) => keys));

const AND_LIST = new Intl.ListFormat("en");

/** Checks the arguments of `SharedStorage`. The subnets and private endpoints may still be missing. */
export function validateSharedStorage(args: SharedStorageArgs): Validation {
  const shares = sortedEntries(args.shares);
  const errors = [
    ...scopeErrors(args),
    ...rangeErrors(["softDeleteDays"], args.softDeleteDays, AZURE_FILES.softDeleteDays, "days"),
    ...prefixPaths(["snapshots"], snapshotRetentionErrors(args.snapshots)),
    ...countErrors(["shares"], shares.length, MAX_SHARES, "every worker mounts each of them"),
    ...shares.flatMap(([name, share]) => prefixPaths(["shares", name], shareErrors(name, share, args))),
    ...ALL_KINDS.flatMap((kind) => SHARE_KINDS[kind].commonErrors(sharesOfKind(args.shares, kind), args)),
    ...mountClashErrors(shares.map(([name, share]) => shareMountPoint(name, share))),
  ];
  return validation(errors, () =>
    shares.flatMap(([name, share]) => prefixPaths(["shares", name], shareWarnings(share, args))),
  );
}

/** Adds the check that each kind has its subnet or private endpoint, which holds only once there is a network. */
export function validateConnectedStorage(args: SharedStorageArgs): Validation {
  const missing = kindsInUse(args.shares).flatMap(({ kind, definition }) =>
    definition.network.requiredArgs.flatMap((key) =>
      errorIf(args[key] === undefined, [key], undefined, `This is required for ${kind} shares.`),
    ),
  );
  return combine([validateSharedStorage(args), validation(missing)]);
}

function shareErrors(name: string, share: ShareArgs, args: SharedStorageArgs): ValidationError[] {
  const { mountPath, mountOptions = [] } = share;
  const definition = definitionOf(share);
  return [
    ...storageNameErrors([], name, NAME_LIMITS.share),
    ...otherKindsKeyErrors(share),
    ...definition.shareErrors(withDefaultSize(share), args),
    ...(mountPath === undefined ? [] : mountPathErrors(["mountPath"], mountPath)),
    ...mountOptions.flatMap((option, index) =>
      shareOptionErrors(["mountOptions", index], option, definition.mount.options),
    ),
  ];
}

function otherKindsKeyErrors(share: ShareArgs): ValidationError[] {
  const { keys } = definitionOf(share);
  return KIND_SPECIFIC_KEYS.filter((key) => share[key] !== undefined && !keys.includes(key)).map((key) => {
    const kinds = AND_LIST.format(kindsWhere((other) => other.keys.includes(key)));
    return invalid([key], share[key], `This is for ${kinds} shares, and this one is ${kindOf(share)}. Remove it.`);
  });
}

function shareWarnings(share: ShareArgs, args: SharedStorageArgs): Warning[] {
  const { encryptNfs = false } = args;
  const definition = definitionOf(share);
  const encrypted = AND_LIST.format(kindsWhere(({ mount }) => mount.encryptedType !== undefined));
  const message = `encryptNfs covers only ${encrypted} shares, so this ${kindOf(share)} share is mounted without TLS.`;
  return [
    ...definition.shareWarnings(withDefaultSize(share), args),
    ...warningIf(encryptNfs && definition.mount.encryptedType === undefined, "unencrypted-mount", [], message),
  ];
}
