import { counted } from "../../../components/util/prose";
import type { Waiver } from "../../../policies/engine/config";
import { nameInUrn, typeChainInUrn } from "../../offline/values";
import type { GatedChange } from "../report";

const PREDICATES: Record<GatedChange["impact"], [one: string, many: string]> = {
  "loses-data": ["loses data", "lose data"],
  refused: ["is refused", "are refused"],
  unclassified: ["is unclassified", "are unclassified"],
  interrupts: ["interrupts", "interrupt"],
  safe: ["is safe", "are safe"],
};

/** Such as `2 changes lose data`. */
export function withImpact(count: number, impact: GatedChange["impact"]): string {
  const [one, many] = PREDICATES[impact];
  return counted(count, `change ${one}`, `changes ${many}`);
}

/** What follows a change's impact: that it blocks, or why it does not. */
export function standingOf({ blocked, waiver, drained }: GatedChange): string {
  if (blocked) return " (blocked)";
  if (waiver) return " (waived)";
  return drained ? " (drained)" : "";
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function waivedUntil(waiver: Waiver | undefined): string | undefined {
  return waiver && `Waived until ${waiver.expires}: ${waiver.reason}`;
}

/** The last part of a resource's type, such as `FileShare`. */
export function shortType(urn: string): string {
  return typeChainInUrn(urn).split(":").at(-1) ?? "";
}

/** A resource as a person knows it, such as `FileShare platform-storage-home`. */
export function shortName(id: string): string {
  return id.startsWith("urn:pulumi:") ? `${shortType(id)} ${nameInUrn(id)}` : id;
}
