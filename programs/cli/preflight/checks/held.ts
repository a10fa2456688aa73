// The VMs that Azure already counts against the quota on the stack's behalf.
import { splitId } from "../../../../components/catalog/azure-ids";
import { groupBy, sum } from "../../../../components/util/collections";
import { arrayAt, textAt } from "../../../offline/values";
import { API } from "../azure/api-versions";
import { unlessMissing, type Reader } from "../azure/reader";
import { requiredNumber, requiredText, stringsAt } from "../azure/replies";
import { isSame, parentOf } from "../ids";
import type { Machines } from "../machines";

export interface Held {
  readonly vmSize: string;
  readonly spot: boolean;
  readonly nodes: number;
}

export async function heldBy(azure: Reader, all: readonly Machines[]): Promise<Held[]> {
  // A reservation in another subscription uses that one's quota, and its VMs use this one's too.
  const reserving = all.filter((each) =>
    isSame(splitId(each.reservationGroupId ?? "")?.subscription, each.subscriptionId),
  );
  const sharing = groupBy(reserving, ({ reservationGroupId, vmSize }) =>
    [reservationGroupId, vmSize].join().toLowerCase(),
  );
  const held = await Promise.all([
    ...all.map((machines) => running(azure, machines)),
    ...[...sharing.values()].map((pools) => reservedAndIdle(azure, pools)),
  ]);
  return held.flat();
}

/** What runs now, which may be of another size than the plan's. */
async function running(azure: Reader, { kind, id, name }: Machines): Promise<Held[]> {
  const resource =
    kind === "VM"
      ? await azure.find(id, API.compute)
      : (await azure.list(`${parentOf(id)}/agentPools`, API.aks).catch(unlessMissing))?.find(
          (pool) => textAt(pool, "name") === name,
        );
  const property = (path: string): string | undefined => textAt(resource, `properties.${path}`);
  // A pool that has failed or is stopped reports the nodes that it should have, which may not exist.
  if (!resource || property("provisioningState") === "Failed" || property("powerState.code") === "Stopped") return [];
  return [
    {
      vmSize: requiredText(resource, kind === "VM" ? "properties.hardwareProfile.vmSize" : "properties.vmSize"),
      spot: (property("scaleSetPriority") ?? property("priority")) === "Spot",
      nodes: kind === "VM" ? 1 : requiredNumber(resource, "properties.count"),
    },
  ];
}

/** A capacity reservation takes its quota when it is made, and the VMs in it take no more. */
async function reservedAndIdle(azure: Reader, pools: readonly Machines[]): Promise<Held[]> {
  const { reservationGroupId = "", vmSize = "" } = pools[0] ?? {};
  const reservations = await azure.list(`${reservationGroupId}/capacityReservations`, API.compute).catch(unlessMissing);
  const zones = pools.flatMap((pool) => pool.zones);
  const usable = (reservations ?? []).filter(
    (each) =>
      isSame(textAt(each, "sku.name"), vmSize) &&
      textAt(each, "properties.provisioningState") !== "Failed" &&
      stringsAt(each, "zones").every((zone) => zones.includes(zone)),
  );
  const capacity = sum(usable.map((each) => requiredNumber(each, "sku.capacity")));
  const own = sum((await Promise.all(pools.map((pool) => running(azure, pool)))).flat().map(({ nodes }) => nodes));
  // Others' VMs may fill the reservation too.
  const taken = Math.max(own, usable.flatMap((each) => arrayAt(each, "properties.virtualMachinesAssociated")).length);
  const stillWanted = sum(pools.map(({ maxNodes }) => maxNodes)) - own;
  return [{ vmSize, spot: false, nodes: Math.max(0, Math.min(capacity - taken, stillWanted)) }];
}
