// What a set of shares needs of the components around `SharedStorage`.
import type { OperatorKey } from "../catalog/operators";
import type { StorageSubnetKey } from "../catalog/storage-subnets";
import { sortedEntries, sortedUnique } from "../util/collections";
import type { StorageSettings } from "./args";
import type { ConnectionArgs, NetworkSupport, ShareMonitoring, ShareNetwork, ShareOutputs } from "./kinds/definition";
import { NOT_MONITORED } from "./kinds/shared";
import { definitionOf, kindsInUse, type Shares } from "./shares";
import { isSnapshotted } from "./snapshots/retention";

/** The storage subnets that the shares run in, each with the number of addresses that they need there. */
export function subnetsFor(shares: Shares): { key: StorageSubnetKey; addresses: number }[] {
  return kindsInUse(shares).flatMap(({ definition: { network }, shares: ofKind }) =>
    network.subnet ? [{ key: network.subnet.key, addresses: network.subnet.addresses(Object.values(ofKind)) }] : [],
  );
}

export function dnsZonesFor(shares: Shares): NonNullable<NetworkSupport["dnsZone"]>[] {
  return sortedUnique(Object.values(shares).flatMap((share) => definitionOf(share).network.dnsZone ?? []));
}

/** The arguments that connect the shares to a network, and export them to the clients' address ranges. */
export function connectionArgsFor(shares: Shares, network: ShareNetwork, clients: string[]): ConnectionArgs {
  return kindsInUse(shares).reduce<ConnectionArgs>(
    (args, { definition }) => ({ ...args, ...definition.network.connect(network, clients) }),
    {},
  );
}

export function csiDriversFor(shares: Shares): OperatorKey[] {
  return sortedUnique(Object.values(shares).flatMap((share) => definitionOf(share).mount.driver ?? []));
}

/** The names of the shares whose snapshots `ShareSnapshots` must take. */
export function sharesForSnapshotJob(shares: Shares, settings: StorageSettings): string[] {
  return sortedEntries(shares)
    .filter(([, share]) => definitionOf(share).cluster.needsSnapshotJob && isSnapshotted(share, settings))
    .map(([name]) => name);
}

export function monitoringFor(shares: Shares, outputs: ShareOutputs): ShareMonitoring {
  return kindsInUse(shares)
    .map((group) => group.definition.monitoring(group.shares, outputs))
    .reduce(
      (all, { alerts, logs }) => ({ alerts: { ...all.alerts, ...alerts }, logs: { ...all.logs, ...logs } }),
      NOT_MONITORED,
    );
}
