import { findKey } from "../catalog/slurm-conf";
import { repeats, sortedEntries } from "../util/collections";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";

type Settings = Readonly<Record<string, string>>;

/** The keys of one kind of line in slurm.conf. */
export interface KeyRules {
  readonly known: readonly string[];
  /** Those that a user may not set, and what to do instead. */
  readonly taken: readonly (readonly [keys: RegExp, advice: string])[];
}

/** One word: a blank would start another setting, `#` a comment, and `\` would join the next line. */
const VALUE = /^[!$-[\]-~]+$/;

/** Checked settings as `Key=value`. */
export function assignments(settings: Settings | undefined): string[] {
  return sortedEntries(settings).map(([key, value]) => `${key}=${value}`);
}

export function extraSettingErrors(settings: Settings | undefined, rules: KeyRules): ValidationError[] {
  const entries = sortedEntries(settings);
  const oneWord = 'Give one word in ASCII, without blanks or any of " # \\.';
  return [
    ...entries.flatMap(([key, value]) => {
      const refusal = whyRefused(key, rules);
      return refusal
        ? [invalid(["settings", key], value, refusal)]
        : errorIf(!VALUE.test(value), ["settings", key], value, oneWord);
    }),
    ...repeats(entries, ([key]) => key.toLowerCase()).map(([[key, value], [first]]) =>
      invalid(["settings", key], value, `Slurm ignores letter case, so this is ${first} again. Keep one.`),
    ),
  ];
}

function whyRefused(typed: string, { known, taken }: KeyRules): string | undefined {
  const key = findKey(known, typed);
  if (key === undefined) return `Slurm has no such key, and would not start. ${suggest(typed, known)}`;
  return taken.find(([keys]) => keys.test(key))?.[1];
}
