import { CACHE_OPTIONS, CSI_ADDED_OPTIONS, SMB_OPTIONS, SOFT_OPTIONS } from "../catalog/azure-files";
import { own } from "../util/collections";
import type { Path } from "../util/paths";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";
import { ShareKind } from "./args";
import { mountOptionErrors, optionName } from "./mount";

type Refusal = readonly [names: string[], reason: string];
interface Form {
  pattern: RegExp;
  example: string;
  range?: { min: number; max: number };
}
type Forms = Readonly<Record<string, Form>>;

const ALWAYS_REFUSED: readonly Refusal[] = [
  [["_netdev", "nofail"], "it is already set where it applies"],
  [["ro", "rw"], "readOnly decides this"],
  [SOFT_OPTIONS, "a soft mount can lose writes without notice"],
  [SMB_OPTIONS, "it is for SMB, and this file system refuses it"],
];
const ONLY_NFS_3: Refusal = [CSI_ADDED_OPTIONS, "the share serves only NFS 3 with sec=sys, which is already set"];

const REFUSED: Record<ShareKind, readonly Refusal[]> = {
  Files: [
    [CSI_ADDED_OPTIONS, "Azure Files serves only NFS 4.1 with sec=sys, which is already set"],
    [["nconnect"], "Linux uses one value for all shares of an account"],
    [["mountport"], "it is for NFS 3, and an NFS 4.1 mount fails with it"],
    [["notls"], "it would switch off the encryption that the account demands"],
  ],
  NetApp: [ONLY_NFS_3],
  Blob: [ONLY_NFS_3],
  Lustre: [],
  ExistingNfs: [],
};

const FLAG = { pattern: /^$/, example: "" };
const NUMBER = { pattern: /^=\d{1,9}$/, example: "=<number>" };
const between = (min: number, max: number): Form => ({
  ...NUMBER,
  example: `=<${min} to ${max}>`,
  range: { min, max },
});
const each = (form: Form, names: string[]): Forms => Object.fromEntries(names.map((name) => [name, form]));

const ANY_FILE_SYSTEM = each(FLAG, ["noatime", "nodiratime", "nodev", "nosuid", "noexec"]);
const LUSTRE_OPTIONS = { ...ANY_FILE_SYSTEM, ...each(FLAG, ["flock", "user_xattr", "lazystatfs"]) };
const NFS_OPTIONS: Forms = {
  ...ANY_FILE_SYSTEM,
  ...each(FLAG, ["hard", "noresvport", "noac", "nocto", "sync", "nordirplus", "nolock"]),
  ...each(NUMBER, [...CACHE_OPTIONS, "rsize", "wsize", "retrans"]),
  ...each(between(0, 65_535), ["port", "mountport"]),
  timeo: between(1, 999_999_999),
  minorversion: between(0, 2),
  lookupcache: { pattern: /^=(all|none|pos|positive)$/, example: "=all, =positive or =none" },
  local_lock: { pattern: /^=(all|none|flock|posix)$/, example: "=all, =flock, =posix or =none" },
  nconnect: { pattern: /^=([1-9]|1[0-6])$/, example: "=<1 to 16>" },
  vers: { pattern: /^=(3|4|4\.[012])$/, example: "=3, =4.0, =4.1 or =4.2" },
};

export function shareOptionErrors(path: Path, option: string, kind: ShareKind): ValidationError[] {
  const name = optionName(option);
  const [, reason] = [...ALWAYS_REFUSED, ...REFUSED[kind]].find(([names]) => names.includes(name)) ?? [];
  const errors = reason ? [invalid(path, option, `Remove this option: ${reason}.`)] : mountOptionErrors(path, option);
  if (errors.length > 0) return errors;
  // Login and every worker mount each share, so one option that does not work would stop them all.
  const forms = kind === ShareKind.Lustre ? LUSTRE_OPTIONS : NFS_OPTIONS;
  const form = own(forms, name);
  if (!form) return [invalid(path, option, `This option is not supported. ${suggest(name, Object.keys(forms))}`)];
  return errorIf(!hasForm(option.slice(name.length), form), path, option, `Write this as ${name}${form.example}.`);
}

function hasForm(suffix: string, { pattern, range }: Form): boolean {
  const value = Number(suffix.slice("=".length));
  return pattern.test(suffix) && (!range || (value >= range.min && value <= range.max));
}
