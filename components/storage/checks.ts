import { AZURE_FILES } from "../catalog/azure-files";
import { LUSTRE, NETAPP } from "../catalog/file-systems";
import { isHostName, NAME_LIMITS } from "../catalog/names";
import type { WantedAccount } from "../common/retention";
import { accountNameErrors } from "../common/storage-account";
import { own, repeats, sortedEntries, sum } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../validation/errors";
import { storageNameErrors } from "../validation/names";
import { ShareKind, type ShareArgs, type SharedStorageArgs, type SnapshotSettings, type StorageSettings } from "./args";
import { absolutePathErrors, mountPathErrors } from "./mount";
import { shareOptionErrors } from "./mount-options";
import {
  blobAccountStem,
  hasShares,
  kindOf,
  provisioned,
  retention,
  shareMountPath,
  shareSizeGiB,
  sharesOfKind,
  tierOf,
  type Shares,
} from "./shares";

const { Files, NetApp, Lustre, Blob, ExistingNfs } = ShareKind;

const MAX_SHARES = 200;
/** Leaves room below Azure's limit for those that are taken by hand. */
const MAX_KEPT_SNAPSHOTS = AZURE_FILES.maxSnapshots - 10;

/** The keys that only some kinds have. */
const KINDS_BY_KEY: [keyof ShareArgs, ShareKind[]][] = [
  ["sizeGiB", [Files, NetApp, Lustre]],
  ["tier", [NetApp, Lustre]],
  ["zone", [NetApp, Lustre]],
  ["iops", [Files]],
  ["throughputMiBps", [Files]],
  ["server", [ExistingNfs]],
  ["export", [ExistingNfs]],
  ["snapshots", [Files, NetApp]],
  ["hideSnapshots", [NetApp]],
];

const KIND_ERRORS: Record<ShareKind, (share: ShareArgs, storage: StorageSettings) => ValidationError[]> = {
  Files: filesErrors,
  NetApp: (share) => [
    ...tierErrors(share, Object.keys(NETAPP.miBpsPerTiB)),
    ...rangeErrors(["sizeGiB"], share.sizeGiB, NETAPP.volumeGiB, "GiB"),
  ],
  Lustre: lustreErrors,
  Blob: () => [],
  ExistingNfs: ({ server, export: path }) => [
    ...errorIf(!isHostName(server ?? ""), ["server"], server, "Give the server's host name or IPv4 address."),
    ...(path === undefined
      ? [invalid(["export"], undefined, "Give the path that the server exports.")]
      : absolutePathErrors(["export"], path)),
  ],
};

export function storageErrors({ accountName, softDeleteDays, snapshots }: StorageSettings): ValidationError[] {
  return [
    ...accountNameErrors(accountName),
    ...rangeErrors(["softDeleteDays"], softDeleteDays, AZURE_FILES.softDeleteDays, "days"),
    ...prefixPaths(["snapshots"], retentionErrors(snapshots)),
  ];
}

export function retentionErrors(settings: SnapshotSettings | undefined): ValidationError[] {
  const { keepHours, keepDays } = retention(settings);
  const range = { min: 1, max: MAX_KEPT_SNAPSHOTS };
  const errors = [
    ...rangeErrors(["keepHours"], keepHours, range, "hours"),
    ...rangeErrors(["keepDays"], keepDays, range, "days"),
  ];
  const tooMany = `A share holds ${AZURE_FILES.maxSnapshots} snapshots. Let this and keepHours add up to ${range.max} at most.`;
  return errors.length > 0 ? errors : errorIf(keepHours + keepDays > range.max, ["keepDays"], keepDays, tooMany);
}

/** The accounts that the shares of each kind would be adopted into. */
export function shareAccounts(
  args: Pick<SharedStorageArgs, "name" | "resourceGroupName" | "accountName" | "shares">,
): Record<"files" | "blobs", WantedAccount> {
  const { name, resourceGroupName, accountName } = args;
  const namesOf = (kind: ShareKind): string[] => Object.keys(sharesOfKind(args.shares, kind));
  return {
    files: { resourceGroupName, stem: name, accountName, names: namesOf(Files) },
    blobs: { resourceGroupName, stem: blobAccountStem(name), names: namesOf(Blob) },
  };
}

/** For storage that is used alone; the platform makes these itself. */
export function networkingErrors(args: SharedStorageArgs): ValidationError[] {
  const needs = [
    [Files, "endpoint"],
    [Blob, "blobEndpoint"],
    [NetApp, "netAppSubnetId"],
    [NetApp, "netAppClients"],
    [Lustre, "lustreSubnetId"],
  ] as const;
  return needs.flatMap(([kind, key]) =>
    errorIf(hasShares(args.shares, kind) && args[key] === undefined, [key], undefined, `${kind} shares need this.`),
  );
}

export function sharesErrors(shares: Shares, storage: StorageSettings): ValidationError[] {
  const entries = sortedEntries(shares);
  const errors = entries.flatMap(([name, share]) => prefixPaths([name], shareErrors(name, share, storage)));
  const soundFiles = Object.values(sharesOfKind(shares, Files)).filter(
    (share) => filesErrors(share, storage).length === 0,
  );
  return [
    ...countErrors([], entries.length, MAX_SHARES, "every worker mounts each of them"),
    ...errors,
    ...accountErrors(soundFiles, storage),
    ...mountClashErrors(entries),
  ];
}

function shareErrors(name: string, share: ShareArgs, storage: StorageSettings): ValidationError[] {
  const { mountPath, mountOptions = [] } = share;
  const kind = kindOf(share);
  return [
    ...storageNameErrors([], name, NAME_LIMITS.share),
    ...KINDS_BY_KEY.filter(([key, kinds]) => share[key] !== undefined && !kinds.includes(kind)).map(([key, kinds]) =>
      invalid([key], share[key], `This is for ${kinds.join(" and ")} shares, and this one is ${kind}. Remove it.`),
    ),
    ...KIND_ERRORS[kind](share, storage),
    ...rangeErrors(["zone"], share.zone, { min: 1, max: 3 }, "as the zone"),
    ...(mountPath === undefined ? [] : mountPathErrors(["mountPath"], mountPath)),
    ...mountOptions.flatMap((option, index) => shareOptionErrors(["mountOptions", index], option, kind)),
  ];
}

function filesErrors(share: ShareArgs, { provisionedV2 }: StorageSettings): ValidationError[] {
  const { v2 } = AZURE_FILES;
  if (provisionedV2) {
    return [
      ...rangeErrors(["sizeGiB"], share.sizeGiB, v2.shareGiB, "GiB"),
      ...rangeErrors(["iops"], share.iops, { min: 3000, max: AZURE_FILES.maxIops }, "IOPS"),
      ...rangeErrors(["throughputMiBps"], share.throughputMiBps, { min: 100, max: v2.maxMiBps }, "MiB/s"),
    ];
  }
  const followsSize = "This follows from the size. To buy it apart, set storage.provisionedV2.";
  return [
    ...rangeErrors(["sizeGiB"], share.sizeGiB, AZURE_FILES.shareGiB, "GiB"),
    ...(["iops", "throughputMiBps"] as const).flatMap((key) =>
      errorIf(share[key] !== undefined, [key], share[key], followsSize),
    ),
  ];
}

/** What one storage account can hold of Files shares. */
function accountErrors(shares: ShareArgs[], { provisionedV2 }: StorageSettings): ValidationError[] {
  const { v2, maxAccountGiB, maxIops } = AZURE_FILES;
  const limits: [figureOf: (share: ShareArgs) => number, max: number, unit: string][] = provisionedV2
    ? [
        [shareSizeGiB, v2.maxAccountGiB, "GiB"],
        [(share) => provisioned(share).iops, maxIops, "IOPS"],
        [(share) => provisioned(share).throughputMiBps, v2.maxMiBps, "MiB/s"],
        [() => 1, v2.maxShares, "shares"],
      ]
    : [[shareSizeGiB, maxAccountGiB, "GiB"]];
  return limits.flatMap(([figureOf, max, unit]) => {
    const total = sum(shares.map(figureOf));
    return errorIf(
      total > max,
      [],
      `${total} ${unit} in all`,
      `One storage account holds at most ${max} ${unit}. Ask for less.`,
    );
  });
}

function tierErrors({ tier }: ShareArgs, tiers: string[]): ValidationError[] {
  return errorIf(tier !== undefined && !tiers.includes(tier), ["tier"], tier, `Choose from: ${tiers.join(", ")}.`);
}

function lustreErrors(share: ShareArgs): ValidationError[] {
  const tier = own(LUSTRE.tiers, tierOf(share));
  if (!tier) return tierErrors(share, Object.keys(LUSTRE.tiers));
  const [size, step, max] = [shareSizeGiB(share), tier.stepTiB * 1024, tier.maxTiB * 1024];
  const message = `This tier comes in steps of ${tier.stepTiB} TiB. Give a multiple of ${step}, up to ${max}.`;
  return errorIf(size < step || size > max || size % step !== 0, ["sizeGiB"], size, message);
}

export function mountClashErrors(entries: readonly [string, ShareArgs][]): ValidationError[] {
  // Of two shares on one path, the error goes to the one whose path was written out.
  const mounts = entries
    .map(([name, share]) => ({ name, share, path: shareMountPath(name, share) }))
    .sort((a, b) => Number(a.share.mountPath !== undefined) - Number(b.share.mountPath !== undefined));
  const readOnlyMounts = mounts.filter(({ share }) => share.readOnly);
  return [
    ...repeats(mounts, ({ path }) => path).map(([{ name, share }, first]) =>
      invalid([name, "mountPath"], share.mountPath, `The share "${first.name}" is mounted here too. Move one of them.`),
    ),
    ...mounts.flatMap(({ name, share, path }) => {
      const outer = readOnlyMounts.find((other) => path.startsWith(`${other.path}/`));
      if (!outer) return [];
      const message = `This lies in the read-only share "${outer.name}", where no folder can be made for it. Move it.`;
      return [invalid([name, "mountPath"], share.mountPath, message)];
    }),
  ];
}
