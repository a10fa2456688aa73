import { findKey } from "../catalog/slurm-conf";
import { own } from "../util/collections";
import type { Path } from "../util/paths";

export interface FoundSetting {
  /** From the owner of the `settings`, with the key as it was typed. */
  readonly path: Path;
  readonly value: string;
}

/** One of a cluster's or a partition's `settings`, whose key may be in any letter case. */
export function findSetting(
  { settings = {} }: { readonly settings?: Readonly<Record<string, string>> },
  name: string,
): FoundSetting | undefined {
  const key = findKey(Object.keys(settings), name) ?? name;
  const value = own(settings, key);
  return value === undefined ? undefined : { path: ["settings", key], value };
}
