import { AKS } from "../../../../components/catalog/aks";
import type { Field, Violation } from "../../../engine/field";
import type { ResourceRule } from "../../../engine/rule";
import { mostNodes, POOL_KINDS, poolsOf } from "../../../reading/aks";

function* scalingViolations(pool: Field): Iterable<Violation> {
  const [scales, min, max] = [pool.at("enableAutoScaling"), pool.at("minCount"), pool.at("maxCount")];
  for (const bound of [min, max]) {
    if (scales.isOn && bound.isAbsent) yield bound.violation("Autoscaling needs both bounds.");
    if (scales.isNotOn && bound.isSet) yield bound.violation("A bound needs autoscaling.");
  }
  if (min.number() > max.number()) yield min.violation("The minimum is above the maximum.");
  if (mostNodes(pool) > AKS.maxNodesPerPool)
    yield pool.at(scales.isOn ? "maxCount" : "count").violation("These are too many nodes for a pool.");
}

function* spotViolations(pool: Field): Iterable<Violation> {
  const [priority, price] = [pool.at("scaleSetPriority"), pool.at("spotMaxPrice")];
  if (priority.isNot("Spot") && price.isSet) yield price.violation("Only a spot pool has a price.");
  else if (price.number() <= 0 && price.number() !== -1) yield price.violation("The price must be -1 or positive.");
  const surge = pool.at("upgradeSettings.maxSurge");
  if (priority.is("Spot") && surge.isSet) yield surge.violation("A spot pool cannot surge.");
  const reservation = pool.at("capacityReservationGroupID");
  if (priority.is("Spot") && reservation.isSet) yield reservation.violation("Spot VMs cannot be reserved.");
}

function* upgradeViolations(pool: Field): Iterable<Violation> {
  const [surge, unavailable] = [pool.at("upgradeSettings.maxSurge"), pool.at("upgradeSettings.maxUnavailable")];
  if (surge.is("0", "0%") && (unavailable.isAbsent || unavailable.is("0", "0%")))
    yield unavailable.violation("Without surge, some nodes must be allowed to be unavailable.");
}

export const aksPoolSettings: ResourceRule = {
  id: "aks-pool-settings",
  level: "mandatory",
  severity: "high",
  reason: "AKS refuses these pool settings, but only when the deployment gets there.",
  fix: "Give bounds only with autoscaling and spot settings only on spot pools, and keep to AKS's limits.",
  covers: ["Azure.AKS.PoolScaleSet", "CKV_AZURE_169"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      yield* scalingViolations(pool);
      yield* spotViolations(pool);
      yield* upgradeViolations(pool);
      // Zero stands for the default.
      const disk = pool.at("osDiskSizeGB");
      if ((disk.number() > 0 && disk.number() < AKS.osDiskGiB.min) || disk.number() > AKS.osDiskGiB.max)
        yield disk.violation(`An OS disk has ${AKS.osDiskGiB.min} to ${AKS.osDiskGiB.max} GiB.`);
      const pods = pool.at("maxPods");
      if (pods.number() < 10 || pods.number() > 250) yield pods.violation("A node takes 10 to 250 pods.");
      if (pool.at("type").is("AvailabilitySet")) yield pool.at("type").violation("Availability sets are retired.");
      for (const label of pool.at("nodeLabels").members()) {
        // AKS sets the spot label itself, and accepts it back.
        if (/^kubernetes\.azure\.com\/(?!scalesetpriority$)/.test(label.key))
          yield label.violation("This prefix is reserved.");
      }
    }
  },
};
