import { NETAPP } from "../../../../components/catalog/file-systems";
import { GIB, TIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const POOL_SIZE = { key: "size", unit: TIB, min: 1, max: 2048 };
const VOLUME_SIZE = { key: "usageThreshold", unit: GIB, ...NETAPP.volumeGiB };

export const netappSize: ResourceRule = {
  id: "netapp-size",
  level: "mandatory",
  severity: "high",
  reason:
    "Azure NetApp Files takes sizes in bytes. A capacity pool must be whole TiB, from 1 to 2,048 TiB. A regular " +
    "volume must be whole GiB, from 50 GiB to 100 TiB.",
  fix:
    "Set a pool's size to a whole number of TiB (1 to 2,048), or a volume's usageThreshold to a whole number of GiB " +
    "(50 to 102,400), expressed in bytes.",
  kinds: [Kind.NetAppPool, Kind.NetAppVolume],
  *check({ kind, props }) {
    const { key, unit, min, max } = kind === Kind.NetAppPool ? POOL_SIZE : VOLUME_SIZE;
    const size = props.at(key);
    const bytes = size.number();
    const isTooLarge = bytes > max * unit && props.at("isLargeVolume").isNotOn;
    if (bytes < min * unit || isTooLarge || bytes % unit > 0)
      yield size.violation("Azure NetApp Files rejects this size.");
  },
};
