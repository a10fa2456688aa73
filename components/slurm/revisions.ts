import * as pulumi from "@pulumi/pulumi";
import { checksum } from "../util/checksum";
import { isRecord } from "../util/collections";

/** A pod records this variable in the jail at startup, which tells the acceptance Job that it has been replaced. */
export const REVISION_VARIABLE = "POD_REVISION";

/** A new revision restarts the pods, so pass only the settings that require a restart. */
export function revisionOf(podSettings: readonly (object | string)[]): pulumi.Output<string> {
  // `pulumi.output` would make a new Output for every map around each Output, and a pod may have hundreds of mounts.
  const pending: unknown[] = [];
  // A copy, because the program may change its own objects before the Outputs resolve.
  const settings = mapPending(podSettings, (value) => {
    pending.push(value);
    return value;
  });
  return pulumi.all(pending).apply((values) => {
    let next = 0;
    return checksum(mapPending(settings, () => values[next++]));
  });
}

/** Replaces each Output and promise in a value. It keeps the order of keys, on which a checksum depends. */
function mapPending(value: unknown, convert: (pending: unknown) => unknown): unknown {
  if (value instanceof Promise || pulumi.Output.isInstance(value)) return convert(value);
  if (Array.isArray(value)) return value.map((item) => mapPending(item, convert));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapPending(item, convert)]));
}
