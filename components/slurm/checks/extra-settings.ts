// Checks the `settings` maps, whose entries go into slurm.conf as they are written.
import { findKey, LEAST_LIKELY_MEGABYTES, TIME_KEYS } from "../../catalog/slurm-conf";
import { repeats, sortedEntries } from "../../util/collections";
import type { Path } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { suggest } from "../../validation/suggest";
import { warningIf, type Warning } from "../../validation/warnings";
import { timeWarnings } from "./times";

/** The parameters of one kind of line in slurm.conf. */
export interface KeyRules {
  readonly known: readonly string[];
  /** The parameters that a user may not set, each with what to do instead. */
  readonly reserved: readonly (readonly [keys: RegExp, advice: string])[];
}

/** One word: a space would start another setting, `#` would start a comment, and `\` would join the next line. */
const VALUE = /^[!$-[\]-~]+$/;

export function extraSettingErrors(
  settings: Readonly<Record<string, string>> | undefined,
  rules: KeyRules,
): ValidationError[] {
  const entries = sortedEntries(settings);
  const notOneWord = 'Expected one word in ASCII, without spaces or any of " # \\.';
  return [
    ...entries.flatMap(([key, value]) => {
      const reason = rejectionReason(key, rules);
      return reason
        ? [invalid(["settings", key], value, reason)]
        : errorIf(!VALUE.test(value), ["settings", key], value, notOneWord);
    }),
    ...repeats(entries, ([key]) => key.toLowerCase()).map(([[key, value], [first]]) =>
      invalid(["settings", key], value, `Slurm's keys are case-insensitive, so this repeats ${first}. Remove one.`),
    ),
  ];
}

function rejectionReason(typed: string, { known, reserved }: KeyRules): string | undefined {
  const key = findKey(known, typed);
  if (key === undefined) return `Slurm has no such key, and would not start. ${suggest(typed, known)}`;
  return reserved.find(([keys]) => keys.test(key))?.[1];
}

/** Finds the values that Slurm accepts, but reads otherwise than people do. */
export function extraSettingWarnings(settings: Readonly<Record<string, string>> | undefined): Warning[] {
  return sortedEntries(settings).flatMap(([key, value]) => {
    const path = ["settings", key];
    if (findKey(TIME_KEYS, key)) return timeWarnings(path, value);
    return [...megabyteWarnings(path, key, value), ...octalWarnings(path, value)];
  });
}

function megabyteWarnings(path: Path, key: string, value: string): Warning[] {
  const [, least = 0] = Object.entries(LEAST_LIKELY_MEGABYTES).find(([known]) => findKey([known], key)) ?? [];
  const amount = Number(value);
  const message = `Slurm reads this as ${value} MB, and takes no unit here. For ${value} GB, write ${amount * 1024}.`;
  return warningIf(amount > 0 && amount < least, "memory-unit", path, message);
}

function octalWarnings(path: Path, value: string): Warning[] {
  const octal = parseInt(value, 8);
  const message = `Slurm reads ${value} as octal: ${octal}. Remove the leading zero.`;
  return warningIf(/^0[0-7]+$/.test(value) && octal !== Number(value), "octal-number", path, message);
}
