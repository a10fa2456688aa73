// Whether the jail's share can serve all workers at once, as when a queue of jobs wakes the whole cluster.
import { NETAPP } from "../../catalog/file-systems";
import { COLD_START } from "../../catalog/jail";
import { nodeCounts } from "../../sizing/node-groups";
import { DEFAULT_KIND, definitionOf, kindOf, provisionedPerformance, type ShareArgs } from "../../storage";
import { required, sum } from "../../util/collections";
import { warningIf, type Warning } from "../../validation/warnings";
import type { PlatformSettings } from "../settings";
import { JAIL } from "../shares";

interface Speed {
  readonly iops: number;
  readonly throughputMiBps: number;
}

type Setting = readonly [key: keyof ShareArgs, value: number];

/** Each limit of a share, and how much of it one worker's start takes. */
const MEASURES = [
  ["throughputMiBps", COLD_START.miB],
  ["iops", COLD_START.operations],
] as const;

/** A suggested size is a multiple of this. */
const STEP_GIB = 128;

export function jailSpeedWarnings({ nodeSets, shares, storage }: PlatformSettings): Warning[] {
  const jail = required(shares, JAIL);
  const workers = sum(Object.values(nodeSets).map((set) => nodeCounts(set).max));
  const minutes = startMinutes(workers, jail);
  const buysSpeed = kindOf(jail) === DEFAULT_KIND && storage.provisionedV2;
  const cure = buysSpeed ? missingSpeed(workers, jail) : [smallestSize(workers, jail)];

  const { iops, throughputMiBps } = speedOf(jail);
  const speed = `${Math.floor(throughputMiBps)} MiB/s${Number.isFinite(iops) ? ` and ${iops} IOPS` : ""}`;
  const settings = cure.map(([key, value]) => `shares.${JAIL}.${key} to ${value}`).join(" and ");
  const message =
    `At ${speed}, the jail needs about ${Math.ceil(minutes)} minutes to serve ${workers} workers that start jobs ` +
    `together, if each reads ${COLD_START.miB} MiB in ${COLD_START.operations} operations. ` +
    `For ${COLD_START.maxMinutes} minutes, set ${settings}.`;
  return warningIf(minutes > COLD_START.maxMinutes, "slow-jail", ["shares", JAIL], message);
}

function startMinutes(workers: number, jail: ShareArgs): number {
  const speed = speedOf(jail);
  return Math.max(...MEASURES.map(([measure, perWorker]) => (workers * perWorker) / speed[measure] / 60));
}

function missingSpeed(workers: number, jail: ShareArgs): Setting[] {
  return MEASURES.flatMap(([measure, perWorker]): Setting[] => {
    const needed = Math.ceil((workers * perWorker) / (COLD_START.maxMinutes * 60));
    return needed > speedOf(jail)[measure] ? [[measure, needed]] : [];
  });
}

function smallestSize(workers: number, jail: ShareArgs): Setting {
  let sizeGiB = STEP_GIB;
  while (startMinutes(workers, { ...jail, sizeGiB }) > COLD_START.maxMinutes) sizeGiB += STEP_GIB;
  return ["sizeGiB", sizeGiB];
}

/** The jail is on Azure Files or on NetApp, whose service levels limit only the throughput. */
function speedOf(share: ShareArgs): Speed {
  const { sizeGiB = definitionOf(share).defaultSizeGiB(share), tier = "Premium" } = share;
  if (kindOf(share) !== DEFAULT_KIND)
    return { iops: Infinity, throughputMiBps: (required(NETAPP.miBpsPerTiB, tier) * sizeGiB) / 1024 };
  return provisionedPerformance({ ...share, sizeGiB });
}
