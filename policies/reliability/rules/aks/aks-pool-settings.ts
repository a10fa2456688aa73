import { AKS } from "../../../../components/catalog/aks";
import type { Field, Violation } from "../../../engine/field";
import type { ResourceRule } from "../../../engine/rule";
import { maxNodeCount, POOL_KINDS, poolsOf } from "../../../reading/aks";

const MAX_PODS = { min: 10, max: 250 };

function* scalingViolations(pool: Field): Iterable<Violation> {
  const autoscaling = pool.at("enableAutoScaling");
  const min = pool.at("minCount");
  const max = pool.at("maxCount");
  for (const bound of [min, max]) {
    if (autoscaling.isOn && bound.isAbsent)
      yield bound.violation(`${bound.key} is required when enableAutoScaling is true.`);
    if (autoscaling.isNotOn && bound.isSet)
      yield bound.violation(`${bound.key} is allowed only when enableAutoScaling is true.`);
  }
  if (min.number() > max.number()) yield min.violation("minCount is greater than maxCount.");
  if (maxNodeCount(pool) > AKS.maxNodesPerPool)
    yield pool
      .at(autoscaling.isOn ? "maxCount" : "count")
      .violation(`A node pool can have at most ${AKS.maxNodesPerPool} nodes.`);
}

function* spotViolations(pool: Field): Iterable<Violation> {
  const priority = pool.at("scaleSetPriority");
  const price = pool.at("spotMaxPrice");
  if (priority.isNot("Spot") && price.isSet) yield price.violation("spotMaxPrice requires scaleSetPriority Spot.");
  else if (price.number() <= 0 && price.number() !== -1)
    yield price.violation("spotMaxPrice must be -1 or greater than 0.");
  const surge = pool.at("upgradeSettings.maxSurge");
  if (priority.is("Spot") && surge.isSet) yield surge.violation("A Spot node pool does not support maxSurge.");
  const reservation = pool.at("capacityReservationGroupID");
  if (priority.is("Spot") && reservation.isSet)
    yield reservation.violation("A Spot node pool cannot use a capacity reservation group.");
}

function* upgradeViolations(pool: Field): Iterable<Violation> {
  const surge = pool.at("upgradeSettings.maxSurge");
  const unavailable = pool.at("upgradeSettings.maxUnavailable");
  if (surge.is("0", "0%") && (unavailable.isAbsent || unavailable.is("0", "0%")))
    yield unavailable.violation("maxUnavailable must be greater than 0 when maxSurge is 0.");
}

export const aksPoolSettings: ResourceRule = {
  id: "aks-pool-settings",
  level: "mandatory",
  severity: "high",
  reason: "AKS rejects these node pool settings, but a preview does not, so the deployment fails partway through.",
  fix:
    "Set minCount and maxCount only with enableAutoScaling, set spotMaxPrice only on Spot node pools, and stay " +
    "within the AKS limits.",
  covers: ["Azure.AKS.PoolScaleSet", "CKV_AZURE_169"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      yield* scalingViolations(pool);
      yield* spotViolations(pool);
      yield* upgradeViolations(pool);
      // A size of 0 selects the default for the VM size.
      const disk = pool.at("osDiskSizeGB");
      if ((disk.number() > 0 && disk.number() < AKS.osDiskGiB.min) || disk.number() > AKS.osDiskGiB.max)
        yield disk.violation(`osDiskSizeGB must be between ${AKS.osDiskGiB.min} and ${AKS.osDiskGiB.max}.`);
      const pods = pool.at("maxPods");
      if (pods.number() < MAX_PODS.min || pods.number() > MAX_PODS.max)
        yield pods.violation(`maxPods must be between ${MAX_PODS.min} and ${MAX_PODS.max}.`);
      if (pool.at("type").is("AvailabilitySet"))
        yield pool.at("type").violation("AKS has retired availability sets; use VirtualMachineScaleSets.");
      for (const label of pool.at("nodeLabels").members()) {
        // AKS adds the scalesetpriority label to Spot node pools itself, and accepts it in an update.
        if (/^kubernetes\.azure\.com\/(?!scalesetpriority$)/.test(label.key))
          yield label.violation("AKS reserves the label prefix kubernetes.azure.com.");
      }
    }
  },
};
