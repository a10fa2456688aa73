import { isRecord, own } from "../../components/util/collections";
import { valueAt, type Path } from "../../components/util/paths";
import type { ValidationError } from "../../components/validation/errors";
import { configPath } from "./config-path";
import { isDefinedKey, settingAt } from "./config-schema";
import { MISSING_SPACE, strayCharacterIn } from "./typography";

const TYPOGRAPHIC_DASH = /[\u2010-\u2015\u2212]/;

/** Adds to an error the slip in YAML that probably led to it. */
export function withLikelyCause(error: ValidationError, config: Record<string, unknown>): ValidationError {
  const value = valueAt(config, error.path);
  const cause = causeInKey(error.path, value) ?? causeInValue(error.path, value) ?? causeInParent(error.path, config);
  return cause === undefined ? error : { ...error, message: `${error.message} ${cause}` };
}

function causeInKey(path: Path, value: unknown): string | undefined {
  const key = path.at(-1);
  if (typeof key !== "string") return undefined;
  const stray = strayCharacterIn(key);
  if (stray !== undefined || value !== null || isDefinedKey(path)) return stray;
  if (key.includes(":")) return MISSING_SPACE;
  if (path.length === 1 || settingAt(path)?.type === "object") return undefined;
  return (
    "This key has no value. YAML reads ~, null and text after # as none, and inside { } a comma starts another key. " +
    "Quote a value that has any of these."
  );
}

function causeInValue(path: Path, value: unknown): string | undefined {
  const expected = settingAt(path)?.type;
  const isUsersName = typeof path.at(-1) === "string" && !isDefinedKey(path);
  if (isRecord(value)) {
    if (expected !== "string" || !isUsersName) return undefined;
    const example = configPath([...path.slice(0, -1), "a.b"]);
    return `For a name with a dot, give \`pulumi config set --path\` a path such as '${example}'.`;
  }
  const stray = strayCharacterIn(value);
  if (stray !== undefined) return stray;
  // In a sentence, a dash may well be meant.
  if (typeof value === "string" && !value.includes(" ") && TYPOGRAPHIC_DASH.test(value))
    return "This contains a typographic dash. Use a hyphen (-).";
  if (expected !== "object" || value === undefined) return undefined;
  if (typeof value === "string" && /^[\w-]+:\S/.test(value)) return MISSING_SPACE;
  const isSettingOfEntry = isUsersName && own(settingAt(path)?.properties, String(path.at(-1))) !== undefined;
  return isSettingOfEntry ? "If this is a setting of the entry above it, indent it further." : undefined;
}

function causeInParent(path: Path, config: Record<string, unknown>): string | undefined {
  const parent = path.slice(0, -1);
  if (valueAt(config, parent) !== null) return undefined;
  return `Nothing is under ${String(parent.at(-1))}: check the indentation of the lines after it.`;
}
