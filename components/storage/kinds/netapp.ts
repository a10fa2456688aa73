import * as netapp from "@pulumi/azure-native/netapp";
import type * as pulumi from "@pulumi/pulumi";
import { NETAPP } from "../../catalog/file-systems";
import { placeIn } from "../../common/azure-scope";
import { protecting, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { normalRanges } from "../../util/cidr";
import { mapValues } from "../../util/collections";
import { GIB, TIB } from "../../util/quantities";
import { ShareKind, type ShareArgs, type SharedStorageArgs } from "../args";
import type { Mount } from "../mount";
import { hasShares, isSnapshotted, mountSettings, retention, shareSizeGiB, sharesOfKind, tierOf } from "../shares";

/** A capacity pool for each share, so that none changes when another does. */
export function createNetAppShares(
  name: string,
  args: SharedStorageArgs,
  options: Options,
): Record<string, { id: pulumi.Output<string>; mount: pulumi.Output<Mount> }> {
  const { netAppSubnetId: subnetId } = args;
  if (subnetId === undefined || !hasShares(args.shares, ShareKind.NetApp)) return {};
  const guarded = protecting(options, args);

  const accountName = `anf-${args.name}`;
  const account = new netapp.Account(name, { ...placeIn(args), accountName }, guarded);
  const inAccount = { ...placeIn(args), accountName: after(accountName, account) };

  return mapValues(sharesOfKind(args.shares, ShareKind.NetApp), (share, key) => {
    const child = `${name}-${key}`;
    const size = Math.ceil(shareSizeGiB(share) / 1024) * TIB;
    const pool = new netapp.CapacityPool(
      child,
      { ...inAccount, poolName: key, serviceLevel: tierOf(share), size },
      guarded,
    );
    // It stays while it is off, because Azure does not delete a policy that a volume has had.
    const policy = new netapp.SnapshotPolicy(
      child,
      { ...inAccount, snapshotPolicyName: key, ...schedules(share, args) },
      options,
    );
    // Unique in the subscription's region, and so among its clusters.
    const creationToken = `${args.name}-${key}`.slice(0, 80);
    const volume = new netapp.CapacityPoolVolume(
      child,
      {
        ...inAccount,
        ...volumeInputs(share, args),
        ...{ poolName: after(key, pool), volumeName: key, creationToken, subnetId },
        dataProtection: { snapshot: { snapshotPolicyId: policy.id } },
      },
      guarded,
    );
    const mount = volume.mountTargets.apply(([target]) => ({
      server: target?.ipAddress ?? "",
      exportPath: `/${creationToken}`,
      ...mountSettings(key, share, NETAPP.mountOptions),
    }));
    return { id: volume.id, mount };
  });
}

function schedules(share: ShareArgs, args: SharedStorageArgs): Partial<netapp.SnapshotPolicyArgs> {
  const { keepHours, keepDays } = retention(args.snapshots);
  return {
    enabled: isSnapshotted(share, args),
    hourlySchedule: { minute: 0, snapshotsToKeep: keepHours },
    dailySchedule: { hour: 0, minute: 30, snapshotsToKeep: keepDays },
  };
}

function volumeInputs(
  share: ShareArgs,
  { netAppClients = [] }: SharedStorageArgs,
): Partial<netapp.CapacityPoolVolumeArgs> & { usageThreshold: number } {
  const allowedClients = normalRanges(netAppClients).join(",");
  const access = {
    nfsv3: true,
    nfsv41: false,
    cifs: false,
    unixReadOnly: false,
    unixReadWrite: true,
    hasRootAccess: true,
  };
  return {
    serviceLevel: tierOf(share),
    usageThreshold: shareSizeGiB(share) * GIB,
    zones: share.zone === undefined ? undefined : [String(share.zone)],
    // With NFS 4.1, root's files belong to nobody unless each client has NetApp's id-mapping domain.
    protocolTypes: ["NFSv3"],
    // The basic ones cap the whole network at 1,000 addresses.
    networkFeatures: "Standard",
    unixPermissions: "0755",
    exportPolicy: { rules: [{ ruleIndex: 1, allowedClients, ...access }] },
    snapshotDirectoryVisible: !share.hideSnapshots,
  };
}
