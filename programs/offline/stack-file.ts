import { isRecord, repeats } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";
import { errorIf, invalid, type ValidationError } from "../../components/validation/errors";
import { findClose, suggest } from "../../components/util/suggest";
import type { Warning } from "../../components/validation/warnings";
import { PLATFORM_PROJECT } from "../platform/config-schema";
import { qualified, unqualified } from "../platform/project-layout";
import { invisibleCharacterIn } from "../platform/typography";
import type { WrittenConfig } from "./config-size";
import { misreadScalars } from "./misread-scalars";
import { readPulumiYaml } from "./pulumi-yaml";
import { mapSecureValues, type SecureValue } from "./secure-values";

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
  /** The config in the form from which its size is worked out. */
  readonly written: WrittenConfig;
  /** The ways in which a plan of this file may differ from what the user expects. */
  readonly warnings: Warning[];
  /** Mistakes that the Pulumi CLI would ignore, and that a program cannot see. */
  readonly errors: ValidationError[];
}

const TOP_LEVEL_KEYS = ["config", "environment", "secretsprovider", "encryptedkey", "encryptionsalt"];

const ENVIRONMENT_WARNING: Warning = {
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
  const { content, scalars } = readPulumiYaml(file, bytes);
  const written = Object.entries(isRecord(content.config) ? content.config : {});
  const fullKey = (key: string): string => qualified(key, project);
  const shortKey = (key: string): string => unqualified(key, project);

  const entries = written.map(([key, value]) => {
    const encrypted: Encrypted[] = [];
    const standIn = (_: SecureValue, path: Path): string => {
      const placeholder = placeholderFor(path);
      encrypted.push({ path, placeholder });
      return placeholder;
    };
    const replaced = mapSecureValues(value, standIn, [shortKey(key)]);
    return { key: fullKey(key), text: asConfigText(replaced), encrypted, ...withoutCiphertexts(value) };
  });
  const misread = misreadScalars(
    scalars.flatMap(({ path: [section, key, ...rest], ...scalar }) => {
      if (section !== "config" || typeof key !== "string") return [];
      const isPlatformSetting = fullKey(key).startsWith(`${PLATFORM_PROJECT}:`);
      return [{ ...scalar, path: [shortKey(key), ...rest], isPlatformSetting }];
    }),
  );
  return {
    config: Object.fromEntries(entries.map(({ key, text }) => [key, text])),
    secretKeys: entries.filter(({ encrypted }) => encrypted.length > 0).map(({ key }) => key),
    encrypted: entries.flatMap(({ encrypted }) => encrypted),
    written: {
      values: Object.fromEntries(entries.map(({ key, value }) => [key, value])),
      ciphertexts: Object.fromEntries(entries.map(({ key, ciphertexts }) => [key, ciphertexts])),
    },
    warnings: [...("environment" in content ? [ENVIRONMENT_WARNING] : []), ...misread.warnings],
    errors: [
      ...layoutErrors(content),
      ...misread.errors,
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

function layoutErrors(content: Record<string, unknown>): ValidationError[] {
  const isMap = isRecord(content.config ?? {});
  const cause = (typeof content.config === "string" ? invisibleCharacterIn(content.config) : undefined) ?? "";
  return [
    ...errorIf(!isMap, ["config"], undefined, `Expected a map of keys and values. ${cause}`.trim()),
    ...Object.keys(content)
      .filter((key) => !TOP_LEVEL_KEYS.includes(key))
      .map((key) => {
        const fix = invisibleCharacterIn(key) ?? placementAdvice(key, content);
        return invalid([key], undefined, `Pulumi ignores this key, because it is outside \`config:\`. ${fix}`);
      }),
  ];
}

function placementAdvice(key: string, content: Record<string, unknown>): string {
  const missing = TOP_LEVEL_KEYS.filter((known) => !(known in content));
  if (findClose(key, missing) !== undefined) return suggest(key, missing);
  return "config" in content
    ? "Indent it under `config:`."
    : "Start the file with `config:`, and indent it under that.";
}

function withoutCiphertexts(written: unknown): { value: unknown; ciphertexts: string[] } {
  const ciphertexts: string[] = [];
  const value = mapSecureValues(written ?? "", ({ secure }) => {
    ciphertexts.push(secure);
    return "";
  });
  return { value, ciphertexts };
}

function asConfigText(value: unknown): string {
  if (value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}
