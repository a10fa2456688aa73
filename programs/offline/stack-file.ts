import { isRecord, mapValues, repeats } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";
import { errorIf, invalid, type ValidationError } from "../../components/validation/errors";
import { suggest } from "../../components/validation/suggest";
import type { Warning } from "../../components/validation/warnings";
import { readPulumiYaml } from "./pulumi-yaml";

/** A `secure:` value, and the placeholder that an offline plan uses for it. */
export interface Encrypted {
  readonly path: Path;
  readonly placeholder: string;
}

export interface StackFile {
  /** The config as the Pulumi CLI passes it: keys with their namespace, and every value as a string. */
  readonly config: Record<string, string>;
  readonly secretKeys: string[];
  readonly encrypted: Encrypted[];
  /** The ways in which a plan of this file may differ from what the user expects. */
  readonly warnings: Warning[];
  /** Mistakes that the Pulumi CLI would ignore, and that a program cannot see. */
  readonly errors: ValidationError[];
}

const FILE_KEYS = ["config", "environment", "secretsprovider", "encryptedkey", "encryptionsalt"];

const ENVIRONMENT_WARNING = {
  rule: "unread-environment",
  path: ["environment"],
  message: "Config from Pulumi ESC cannot be read offline, so this plan does not include it.",
};

export function readStackFile(
  file: string,
  project: string,
  placeholderFor: (path: Path) => string,
  bytes?: Buffer,
): StackFile {
  const { content, octalNumbers } = readPulumiYaml(file, bytes);
  const written = Object.entries(isRecord(content.config) ? content.config : {});
  const fullKey = (key: string): string => qualified(key, project);
  const shortKey = (key: string): string => fullKey(key).replace(`${project}:`, "");

  const entries = written.map(([key, value]) => {
    const encrypted: Encrypted[] = [];
    const replaced = replaceEncrypted(value, [shortKey(key)], (path) => {
      const placeholder = placeholderFor(path);
      encrypted.push({ path, placeholder });
      return placeholder;
    });
    return { key: fullKey(key), text: asConfigText(replaced), encrypted };
  });
  return {
    config: Object.fromEntries(entries.map(({ key, text }) => [key, text])),
    secretKeys: entries.filter(({ encrypted }) => encrypted.length > 0).map(({ key }) => key),
    encrypted: entries.flatMap(({ encrypted }) => encrypted),
    warnings: [
      ...("environment" in content ? [ENVIRONMENT_WARNING] : []),
      ...octalNumbers.map((message) => ({ rule: "octal-number", path: ["config"], message })),
    ],
    errors: [
      ...layoutErrors(content),
      ...repeats(written, ([key]) => fullKey(key)).map(([[key], [first]]) =>
        invalid([shortKey(key)], undefined, `This is set twice, as "${first}" and as "${key}". Keep one.`),
      ),
    ],
  };
}

/** The values in a project file's `config`, where an entry may also be a declaration with a default. */
export function projectConfig(config: unknown, project: string): Record<string, string> {
  const entries = Object.entries(isRecord(config) ? config : {}).flatMap(([key, entry]) => {
    const value = isRecord(entry) ? (entry.value ?? entry.default) : entry;
    return value === undefined ? [] : [[qualified(key, project), asConfigText(value)] as const];
  });
  return Object.fromEntries(entries);
}

function qualified(key: string, project: string): string {
  return key.includes(":") ? key.replace(":config:", ":") : `${project}:${key}`;
}

function layoutErrors(content: Record<string, unknown>): ValidationError[] {
  const isMap = isRecord(content.config ?? {});
  return [
    ...errorIf(!isMap, ["config"], undefined, "Expected a map of keys and values."),
    ...Object.keys(content)
      .filter((key) => !FILE_KEYS.includes(key))
      .map((key) => {
        const fix = "config" in content ? "Indent it under `config:`." : suggest(key, ["config"]);
        return invalid([key], undefined, `Pulumi ignores this key, because it is outside \`config:\`. ${fix}`);
      }),
  ];
}

/** Replaces each `secure:` value. It also sorts the keys of maps, as the Pulumi CLI does. */
function replaceEncrypted(value: unknown, path: Path, replace: (path: Path) => string): unknown {
  if (Array.isArray(value)) return value.map((item, index) => replaceEncrypted(item, [...path, index], replace));
  if (!isRecord(value)) return value;
  if (Object.keys(value).length === 1 && typeof value.secure === "string") return replace(path);
  return mapValues(value, (item, key) => replaceEncrypted(item, [...path, key], replace));
}

function asConfigText(value: unknown): string {
  if (value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
