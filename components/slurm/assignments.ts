import { sortedEntries } from "../util/collections";

/** Validated settings as the `Key=value` words of slurm.conf, in key order. */
export function assignments(settings: Readonly<Record<string, string>> | undefined): string[] {
  return sortedEntries(settings).map(([key, value]) => `${key}=${value}`);
}
