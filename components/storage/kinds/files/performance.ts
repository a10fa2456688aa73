import { sharePerformance } from "../../../catalog/azure-files";
import type { Share } from "../definition";

/** The IOPS and throughput of a share under provisioned v2. By default they are what v1 gives its size. */
export function provisionedPerformance(share: Share): { iops: number; throughputMiBps: number } {
  const bySize = sharePerformance(share.sizeGiB);
  return { iops: share.iops ?? bySize.iops, throughputMiBps: share.throughputMiBps ?? bySize.throughputMiBps };
}
