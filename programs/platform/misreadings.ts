// Finds the valid settings that probably do not say what their author meant, as far as a program can tell. What only
// the file's text shows is found by `azure-slurm plan`.
import type { WarningId } from "../../components/catalog/warnings";
import { isRecord, own } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";
import type { Warning } from "../../components/validation/warnings";
import { isDefinedKey, settingAt } from "./config-schema";
import { isGoTimestamp, UNQUOTED_TIMESTAMP } from "./timestamps";
import { strayCharacterIn } from "./typography";

/** A value in the config, with the keys of the map that it is in. */
interface Entry {
  readonly path: Path;
  readonly value: unknown;
  readonly siblings: readonly string[];
}

/** Returns the warning's message, if it applies. */
type Check = (entry: Entry) => string | undefined;

const CHECKS: readonly [WarningId, Check][] = [
  [
    "unquoted-timestamp",
    ({ value }) => (typeof value === "string" && isGoTimestamp(value) ? UNQUOTED_TIMESTAMP : undefined),
  ],
  ["stray-character", ({ path, value }) => strayCharacterIn(path.at(-1)) ?? strayCharacterIn(asParsed(path, value))],
  ["empty-value", emptySetting],
  ["folded-text", joinedPublicKeys],
  ["memory-unit", memoryWithoutUnit],
];

/** No container starts with less memory than this many bytes. */
const LEAST_LIKELY_BYTES = 1_000_000;

/** The config must be valid. */
export function misreadingWarnings(config: Record<string, unknown>): Warning[] {
  return entriesIn(config, []).flatMap((entry) =>
    CHECKS.flatMap(([rule, check]) => {
      const message = check(entry);
      return message === undefined ? [] : [{ rule, path: entry.path, message }];
    }),
  );
}

function entriesIn(container: unknown, parent: Path): Entry[] {
  const siblings = isRecord(container) ? Object.keys(container) : [];
  const children = Array.isArray(container)
    ? [...container.entries()]
    : Object.entries(isRecord(container) ? container : {});
  return children.flatMap(([step, value]: [string | number, unknown]) => {
    const path = [...parent, step];
    return [{ path, value, siblings }, ...entriesIn(value, path)];
  });
}

/** The parser trims every setting that has a type, which also removes a non-breaking space at either end. */
function asParsed(path: Path, value: unknown): unknown {
  return typeof value === "string" && settingAt(path)?.type !== undefined ? value.trim() : value;
}

/** An empty map is harmless, unless what was meant to be in it stands beside it, and is valid there too. */
function emptySetting({ path, value, siblings }: Entry): string | undefined {
  if (value !== null || !isDefinedKey(path)) return undefined;
  const { type, properties } = settingAt(path) ?? {};
  if (type !== "object") {
    return (
      "This has no value, so its default applies. YAML reads ~, null and text after # as none. " +
      "Set it, or remove the key."
    );
  }
  const strayed = siblings.find((key) => own(properties, key));
  return strayed && `Nothing is under this key, and ${strayed} is beside it. Indent ${strayed}, or remove this key.`;
}

/** The second key would be the first one's comment. */
function joinedPublicKeys({ path, value }: Entry): string | undefined {
  const isKey = path.some((step) => /sshPublicKey/i.test(String(step)));
  if (!isKey || typeof value !== "string" || value.split(" AAAA").length <= 2) return undefined;
  return "This holds several public keys on one line, and only the first can log in. Give each an entry of its own.";
}

/** Checks a container's resources in Helm values. */
function memoryWithoutUnit({ path, value }: Entry): string | undefined {
  const [resources, key] = path.slice(-2);
  if (key !== "memory" || (resources !== "limits" && resources !== "requests")) return undefined;
  const isTooSmall = /^\d+m$/.test(String(value)) || (Number(value) > 0 && Number(value) < LEAST_LIKELY_BYTES);
  return isTooSmall
    ? 'Kubernetes reads a bare number as bytes, and "m" as thousandths of one. Use Mi or Gi.'
    : undefined;
}
