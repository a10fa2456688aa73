import * as pulumi from "@pulumi/pulumi";
import { mapValues } from "../../util/collections";
import { invalid, type ValidationError } from "../../validation/errors";
import { absolutePathErrors, MountType, nfsServerErrors } from "../mount";
import { NFS_OPTIONS } from "../../catalog/mount-options";
import type { CreatedShares, KindDefinition, Share, SharesOfKind } from "./definition";
import { ALREADY_CONNECTED, NOT_MONITORED } from "./shared";

/** An export of an existing NFS server, which is only mounted. */
export const EXISTING_NFS_KIND: KindDefinition = {
  keys: ["server", "export"],
  defaultSizeGiB: () => 0,
  shareErrors,
  shareWarnings: () => [],
  commonErrors: () => [],
  create,
  mount: {
    type: MountType.Nfs,
    encryptedType: undefined,
    options: { defaults: ["hard"], supported: NFS_OPTIONS, refused: [] },
    driver: undefined,
    newRoot: "unmanaged",
  },
  network: ALREADY_CONNECTED,
  cluster: {
    unfitForSystemShares:
      "The cluster erases or takes ownership of this share's files, which must not happen on an existing server.",
    hasSharedLocks: true,
    jailDefaults: {},
    needsSnapshotJob: false,
  },
  monitoring: () => NOT_MONITORED,
};

function shareErrors({ server, export: exportPath }: Share): ValidationError[] {
  return [
    ...nfsServerErrors(server),
    ...(exportPath === undefined
      ? [invalid(["export"], undefined, "This is required. Set it to the path that the server exports.")]
      : absolutePathErrors(["export"], exportPath)),
  ];
}

function create(_name: string, shares: SharesOfKind): CreatedShares {
  const sources = mapValues(shares, ({ server = "", export: exportPath = "" }) =>
    pulumi.output({ server, exportPath }),
  );
  return { sources, outputs: {} };
}
