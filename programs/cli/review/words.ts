import type { Waiver } from "../../../policies/engine/config";
import { nameInUrn, typeChainInUrn } from "../../offline/values";
import type { GatedChange } from "../report";

export const MAX_LISTED = 10;

const PREDICATES: Record<GatedChange["impact"], [one: string, many: string]> = {
  "loses-data": ["loses data", "lose data"],
  refused: ["is refused", "are refused"],
  unclassified: ["is unclassified", "are unclassified"],
  interrupts: ["interrupts", "interrupt"],
  safe: ["is safe", "are safe"],
};

export function figure(number: number): string {
  return number.toLocaleString("en-US");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** Such as `a, b and c`, or `a, b and 38 more`. */
export function listed(items: readonly string[], max = MAX_LISTED): string {
  const shown = items.length > max ? [...items.slice(0, max - 1), `${figure(items.length - max + 1)} more`] : items;
  return [shown.slice(0, -1).join(", "), ...shown.slice(-1)].filter(Boolean).join(" and ");
}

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
