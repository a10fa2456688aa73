import * as storagecache from "@pulumi/azure-native/storagecache";
import * as pulumi from "@pulumi/pulumi";
import { LUSTRE } from "../../catalog/file-systems";
import { defaultZone, regionName } from "../../catalog/regions";
import { placeIn } from "../../common/azure-scope";
import { protecting, type Options } from "../../common/options";
import { mapValues } from "../../util/collections";
import { ShareKind, type SharedStorageArgs } from "../args";
import { MountType, type Mount } from "../mount";
import { mountSettings, shareSizeGiB, sharesOfKind, tierOf } from "../shares";

/** Azure needs one, and may then pause the file system for some minutes. */
const MAINTENANCE = { dayOfWeek: storagecache.MaintenanceDayOfWeekType.Sunday, timeOfDayUTC: "03:00" };

export function createLustreShares(
  name: string,
  args: SharedStorageArgs,
  options: Options,
): Record<string, pulumi.Output<Mount>> {
  const { lustreSubnetId: filesystemSubnet } = args;
  if (filesystemSubnet === undefined) return {};
  return mapValues(sharesOfKind(args.shares, ShareKind.Lustre), (share, key) => {
    const zones = pulumi.output(args.location).apply((location) => {
      const zone = share.zone ?? defaultZone(regionName(location));
      return zone === undefined ? [] : [String(zone)];
    });
    const fileSystem = new storagecache.AmlFilesystem(
      `${name}-${key}`,
      {
        ...placeIn(args),
        amlFilesystemName: `${args.name}-${key}`.slice(0, 80),
        sku: { name: tierOf(share) },
        storageCapacityTiB: shareSizeGiB(share) / 1024,
        filesystemSubnet,
        zones,
        maintenanceWindow: MAINTENANCE,
      },
      protecting(options, args),
    );
    return fileSystem.clientInfo.apply(({ mgsAddress }) => ({
      server: mgsAddress,
      exportPath: LUSTRE.exportPath,
      type: MountType.Lustre,
      ...mountSettings(key, share, LUSTRE.mountOptions),
    }));
  });
}
