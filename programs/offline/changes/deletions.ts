// What happens to the old resources that no new one continues.
import { kindOfType, type Consequence } from "../../../components/catalog/resource-types";
import { refused, safe } from "../../../components/catalog/resource-types/consequences";
import { UNKNOWN } from "../../../policies/engine/field";
import { packageOf } from "../provider-config";
import type { RecordedRead } from "../recording";
import { urnWithinStack } from "../values";
import { asChange, cause, WHOLE_RESOURCE, type Change, type Comparable } from "./change";
import { classifyRemoval } from "./components";
import type { Matching } from "./pairs";
import type { Providers } from "./providers";
import { simulated, type Plans } from "./resources";

const RELINQUISHED = safe(
  "The program now only reads the resource, so Pulumi stops managing it and leaves it in place.",
);

export function deletions(
  { deleted, created }: Matching,
  plans: Plans,
  reads: readonly RecordedRead[],
  providers: Providers,
): Change[] {
  const readIds = new Map(reads.map(({ urn, id }) => [urnWithinStack(urn), id]));
  const createdAt = new Map(created.map((next) => [addressOf(next), next]));

  const consequenceOf = (old: Comparable): Consequence => {
    const readId = readIds.get(urnWithinStack(old.urn));
    if (readId !== undefined) return turnedIntoRead(old, readId, plans, providers);
    const next = createdAt.get(addressOf(old));
    return next && providers.agree({ old, next }) ? renamed(old, next, plans) : classifyRemoval(old, plans);
  };
  return deleted.map((old) => asChange(old, "delete", WHOLE_RESOURCE, consequenceOf(old)));
}

/** Pulumi fails an update in which two resources continue the same one. */
export function rivalries({ rivals }: Matching): Change[] {
  return rivals.map(({ old, next }) => {
    const consequence = refused(
      `Its alias names ${old.name}, which another resource already continues, so the update will fail.`,
      "Keep the alias on only one resource, and do not declare the old name beside it.",
    );
    return asChange(next, "update", cause("aliases option", undefined, old.urn), consequence);
  });
}

/** Pulumi deletes the resource unless the program reads exactly its id. */
function turnedIntoRead(old: Comparable, readId: string, plans: Plans, providers: Providers): Consequence {
  if (readId === (old.importId ?? simulated(old, providers.subscriptionOf(old)).id)) return RELINQUISHED;
  const loss = classifyRemoval({ ...old, protect: false }, plans);
  if (loss.impact === "safe") return loss;
  return {
    ...loss,
    reason: `The program now reads a resource whose id may not be this one's, in which case this one is deleted. ${loss.reason}`,
    fix: "If `pulumi stack export` shows exactly that id for it, nothing is deleted: waive this change.",
  };
}

/** Pulumi creates before it deletes, so the new resource either collides with the old one or goes with it. */
function renamed(old: Comparable, next: Comparable, plans: Plans): Consequence {
  const loss = classifyRemoval(old, plans);
  if (old.retainOnDelete && next.importId !== undefined) return loss;
  const collision = `${next.name} is the same resource under a new URN, so the update fails or deletes what it has just declared.`;
  return {
    impact: loss.impact === "loses-data" ? "loses-data" : "refused",
    reason: loss.impact === "safe" ? collision : `${collision} ${loss.reason}`,
    fix: `Undo the renaming, or give ${next.name} the option aliases: ["${old.urn}"].`,
  };
}

/** Where a resource is in Azure or Kubernetes. Where that is not known, the URN keeps it apart from all others. */
function addressOf(resource: Comparable): string {
  const { urn, type, custom } = resource;
  if (!custom || !["azure-native", "kubernetes"].includes(packageOf(type))) return urn;
  const { id } = simulated(resource);
  return id.includes(UNKNOWN) ? urn : `${kindOfType(type)} ${id.toLowerCase()}`;
}
