import { NETAPP } from "../../../../components/catalog/file-systems";
import { GIB, TIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const netappSize: ResourceRule = {
  id: "netapp-size",
  level: "mandatory",
  severity: "high",
  reason: "NetApp Files takes sizes in bytes: a pool in whole TiB, and a volume in whole GiB from 50 GiB to 100 TiB.",
  fix: "Multiply the size out to bytes, within those limits.",
  kinds: [Kind.NetAppPool, Kind.NetAppVolume],
  *check({ kind, props }) {
    const [size, step, min, max] =
      kind === Kind.NetAppPool
        ? [props.at("size"), TIB, TIB, 2048 * TIB]
        : [props.at("usageThreshold"), GIB, NETAPP.volumeGiB.min * GIB, NETAPP.volumeGiB.max * GIB];
    const bytes = size.number();
    const isTooLarge = bytes > max && props.at("isLargeVolume").isNotOn;
    if (bytes < min || isTooLarge || bytes % step > 0) yield size.violation("Azure refuses this size.");
  },
};
