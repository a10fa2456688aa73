import { listed } from "../../../../components/util/prose";
import { arrayAt, textAt } from "../../../offline/values";
import { NOT_KNOWN } from "../azure/reader";
import { stringsAt } from "../azure/replies";
import { capabilityOf, findSku } from "../azure/skus";
import { removeConfig, setConfig, sh } from "../commands";
import { isSame } from "../ids";
import { machinesOf, type Machines } from "../machines";
import { isKnown, type Needs } from "../needs";
import { attempt, failed, forEach, passed, Unanswered, type Result } from "../results";
import type { Context } from "./check";

export function checkSizes({ needs, azure }: Context): Promise<Result[]> {
  return forEach(machinesOf(needs), (machines) => {
    const subject = `${machines.vmSize} for the ${machines.kind} ${machines.name}`;
    return attempt(subject, async () => {
      if (!isKnown(needs, [machines.vmSize, ...machines.zones].join())) throw new Unanswered(NOT_KNOWN);
      return judge(subject, machines, await findSku(azure, machines, machines.vmSize), needs);
    });
  });
}

function judge(subject: string, machines: Machines, sku: unknown, { target }: Needs): Result {
  const { location, subscriptionId, zones, settings, spot, kind } = machines;
  const anotherSize = [
    sh`az vm list-skus --subscription ${subscriptionId} --location ${location} --resource-type virtualMachines --output table`,
    ...(settings ? [setConfig(target, [...settings, "vmSize"], "SIZE")] : []),
  ];
  if (sku === undefined) return failed(subject, `${location} does not have this size. Choose another.`, anotherSize);

  const restrictions = (type: string): unknown[] =>
    arrayAt(sku, "restrictions").filter((each) => isSame(textAt(each, "type"), type));
  const [inRegion] = restrictions("Location");
  if (inRegion !== undefined) {
    const reason = textAt(inRegion, "reasonCode") ?? "restricted";
    const message = `The subscription may not use this size in ${location} (${reason}). Ask Azure's support for it, or choose another.`;
    return failed(subject, message, anotherSize);
  }
  if (spot && isSame(capabilityOf(sku, "LowPriorityCapable"), "False")) {
    const fix = settings && kind === "pool" ? [removeConfig(target, [...settings, "spot"])] : anotherSize;
    return failed(subject, "This size is not offered as a spot VM.", fix);
  }

  const closed = restrictions("Zone").flatMap((each) => stringsAt(each, "restrictionInfo.zones"));
  const offered = arrayAt(sku, "locationInfo").flatMap((each) => stringsAt(each, "zones"));
  const open = offered.filter((zone) => !closed.includes(zone)).sort();
  const missing = zones.filter((zone) => !open.includes(zone));
  if (missing.length === 0)
    return passed(subject, `It is offered in ${location}${zones.length > 0 ? `, in ${inZones(zones)}` : ""}.`);

  const lack = `The subscription cannot use this size in ${inZones(missing)} of ${location}.`;
  if (open.length === 0) return failed(subject, `${lack} It can in no other zone either.`, anotherSize);
  const message = `${lack} It can in ${inZones(open)}.`;
  if (!settings || kind !== "pool") return failed(subject, message, anotherSize);
  // A pool that is kept to one zone, as for InfiniBand, stays in one.
  const chosen = open.slice(0, zones.length);
  return failed(subject, message, [
    removeConfig(target, [...settings, "zones"]),
    ...chosen.map((zone, index) => setConfig(target, [...settings, "zones", index], zone)),
  ]);
}

function inZones(zones: readonly string[]): string {
  return `${zones.length === 1 ? "zone" : "zones"} ${listed(zones)}`;
}
