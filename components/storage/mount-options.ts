// The mount options that users may add to a share.
import { CACHE_OPTIONS, CSI_ADDED_OPTIONS, SMB_OPTIONS, SOFT_OPTIONS } from "../catalog/azure-files";
import { own } from "../util/collections";
import type { Path } from "../util/paths";
import type { Range } from "../util/ranges";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";
import { mountOptionErrors, optionName } from "./mount";

/** The mount options of a kind of share. */
export interface MountOptionRules {
  /** The options of every mount, unless the user overrides them. */
  readonly defaults: readonly string[];
  /** The options that users may add. */
  readonly supported: OptionSyntaxes;
  /** The options that users may not add, even if the file system supports them. */
  readonly refused: readonly Refusal[];
}

interface Refusal {
  readonly names: readonly string[];
  /** A clause that completes "Remove this option: ...". */
  readonly reason: string;
}

/** What may follow an option's name. */
interface OptionSyntax {
  readonly pattern: RegExp;
  readonly example: string;
  readonly range?: Range;
}

type OptionSyntaxes = Readonly<Record<string, OptionSyntax>>;

const ALWAYS_REFUSED: readonly Refusal[] = [
  { names: ["_netdev", "nofail"], reason: "it is already set where it applies" },
  { names: ["ro", "rw"], reason: "readOnly decides this" },
  { names: SOFT_OPTIONS, reason: "a soft mount can silently lose writes" },
  { names: SMB_OPTIONS, reason: "it is for SMB, and this file system rejects it" },
];

export const ONLY_NFS_V3: Refusal = {
  names: CSI_ADDED_OPTIONS,
  reason: "the share serves only NFS 3 with sec=sys, which is already set",
};

const NUMBER: OptionSyntax = { pattern: /^=\d{1,9}$/, example: "=<number>" };

/** The options that every file system supports. */
export const GENERIC_OPTIONS = flagOptions("noatime", "nodiratime", "nodev", "nosuid", "noexec");

export const NFS_OPTIONS: OptionSyntaxes = {
  ...GENERIC_OPTIONS,
  ...flagOptions("hard", "noresvport", "noac", "nocto", "sync", "nordirplus", "nolock"),
  ...withSyntax(NUMBER, [...CACHE_OPTIONS, "rsize", "wsize", "retrans"]),
  ...withSyntax(numberBetween(0, 65_535), ["port", "mountport"]),
  timeo: numberBetween(1, 999_999_999),
  minorversion: numberBetween(0, 2),
  lookupcache: { pattern: /^=(all|none|pos|positive)$/, example: "=all, =positive or =none" },
  local_lock: { pattern: /^=(all|none|flock|posix)$/, example: "=all, =flock, =posix or =none" },
  nconnect: { pattern: /^=([1-9]|1[0-6])$/, example: "=<1 to 16>" },
  vers: { pattern: /^=(3|4|4\.[012])$/, example: "=3, =4.0, =4.1 or =4.2" },
};

/** Options that take no value. */
export function flagOptions(...names: string[]): OptionSyntaxes {
  return withSyntax({ pattern: /^$/, example: "" }, names);
}

function withSyntax(syntax: OptionSyntax, names: readonly string[]): OptionSyntaxes {
  return Object.fromEntries(names.map((name) => [name, syntax]));
}

function numberBetween(min: number, max: number): OptionSyntax {
  return { pattern: NUMBER.pattern, example: `=<${min} to ${max}>`, range: { min, max } };
}

/** Accepts only known options: the login and worker pods mount every share, so one bad option would stop them all. */
export function shareOptionErrors(path: Path, option: string, rules: MountOptionRules): ValidationError[] {
  const name = optionName(option);
  const refusal = [...ALWAYS_REFUSED, ...rules.refused].find(({ names }) => names.includes(name));
  if (refusal) return [invalid(path, option, `Remove this option: ${refusal.reason}.`)];
  const errors = mountOptionErrors(path, option);
  if (errors.length > 0) return errors;
  const syntax = own(rules.supported, name);
  if (!syntax) {
    return [invalid(path, option, `This option is not supported. ${suggest(name, Object.keys(rules.supported))}`)];
  }
  return errorIf(!matches(option.slice(name.length), syntax), path, option, `Write this as ${name}${syntax.example}.`);
}

function matches(suffix: string, { pattern, range }: OptionSyntax): boolean {
  const value = Number(suffix.slice("=".length));
  return pattern.test(suffix) && (!range || (value >= range.min && value <= range.max));
}
