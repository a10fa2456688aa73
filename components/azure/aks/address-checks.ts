import { AKS, podRangeCapacity } from "../../catalog/aks";
import { parseCidr } from "../../util/cidr";
import { allowedIpErrors, clusterRangeErrors, overlapErrors } from "../../validation/addresses";
import { countErrors, errorIf, type ValidationError } from "../../validation/errors";
import type { CompleteKubernetesSettings, WorkerPools } from "./settings";
import { peakNodes } from "./surge";

/** Checks the API server's authorized ranges, and the pod and service ranges. */
export function clusterAddressErrors(settings: CompleteKubernetesSettings, workers: WorkerPools): ValidationError[] {
  const { allowedIps, podCidr, serviceCidr } = settings;
  return [
    ...countErrors(
      ["allowedIps"],
      allowedIps.length,
      AKS.maxAuthorizedRanges - 1,
      "the nodes' egress address takes the last of AKS's authorized IP ranges",
    ),
    ...allowedIpErrors(allowedIps, "API server"),
    ...podRangeErrors(settings, workers),
    ...clusterRangeErrors(["serviceCidr"], serviceCidr, AKS.servicePrefix),
    ...overlapErrors([
      { path: ["podCidr"], text: podCidr },
      { path: ["serviceCidr"], text: serviceCidr },
    ]),
  ];
}

export function podRangeErrors(settings: CompleteKubernetesSettings, workers: WorkerPools): ValidationError[] {
  const { podCidr } = settings;
  const range = parseCidr(podCidr);
  const errors = clusterRangeErrors(["podCidr"], podCidr, AKS.podPrefix);
  if (!range || errors.length > 0) return errors;
  const capacity = podRangeCapacity(range.prefixLength);
  const nodes = peakNodes(settings, workers);
  const message = `This range holds ${capacity} nodes, and the pools reach ${nodes} in an upgrade. Use a wider range.`;
  return errorIf(nodes > capacity, ["podCidr"], podCidr, message);
}
