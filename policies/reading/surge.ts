import { nodesDuringUpgrade } from "../../components/catalog/aks";
import type { Field } from "../engine/field";
import { maxNodeCount } from "./aks";

/** A node pool's maximum size plus its surge nodes. An unknown surge adds none, and an unknown size gives NaN. */
export function peakNodeCount(pool: Field): number {
  const surge = pool.at("upgradeSettings.maxSurge");
  return nodesDuringUpgrade({
    nodes: maxNodeCount(pool),
    // A pool whose priority is unknown may be a Spot pool.
    spot: !pool.at("scaleSetPriority").isNot("Spot"),
    maxSurge: surge.isUnknown ? "0" : surge.text(),
  });
}
