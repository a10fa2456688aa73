// Reads the ConfigMap in which a Slurm cluster keeps a record of each user, group and account.
import { isRecord, sortedEntries } from "../../../util/collections";
import { valueAt } from "../../../util/paths";
import { asText } from "../inputs";

export type RecordKind = "user" | "group" | "account";

/** The values of a record's `key=value` lines that have this key. */
export function valuesOf(record: unknown, key: string): string[] {
  const lines = asText(record).split("\n");
  return lines.filter((line) => line.startsWith(`${key}=`)).map((line) => line.slice(key.length + 1));
}

export const valueOf = (record: unknown, key: string): string | undefined => valuesOf(record, key)[0];
export const listOf = (record: unknown, key: string): string[] =>
  (valueOf(record, key) ?? "").split(",").filter(Boolean);

/** The ConfigMap's records of one kind, each with its name. */
export function recordsOf(configMap: unknown, kind: RecordKind): [name: string, record: unknown][] {
  const data = valueAt(configMap, "data");
  return sortedEntries(isRecord(data) ? data : {})
    .filter(([key]) => key.startsWith(`${kind}-`))
    .map(([key, record]) => [key.slice(kind.length + 1), record]);
}
