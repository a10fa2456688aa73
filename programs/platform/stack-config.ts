import * as pulumi from "@pulumi/pulumi";
import { distance } from "fastest-levenshtein";
import type { SlurmPlatformArgs } from "../../components";
import { reportWarnings } from "../../components/common/warnings";
import { PLATFORM_SCHEMA, readSettings } from "../../components/platform/read-settings";
import { mapValues, own, sortedEntries } from "../../components/util/collections";
import { SECRET_MASK } from "../../components/util/text";
import { invalid, throwIfInvalid, type ValidationError } from "../../components/validation/errors";
import { resolve } from "../../components/validation/schema";

const PROVIDER_LOCATION = "azure-native:location";
const PROVIDER_NAMESPACES = ["azure-native", "kubernetes", "random", "tls", "pulumi"];
const FIELDS = resolve(PLATFORM_SCHEMA, PLATFORM_SCHEMA).properties;

/** The keys that can hold a credential: where it stands, and whether these arguments have one. */
const CREDENTIALS: Record<string, [path: string, isGiven: (args: SlurmPlatformArgs) => boolean]> = {
  accounting: ["accounting.external.password", ({ accounting }) => accounting?.external !== undefined],
  sssd: ["sssd.config", ({ sssd }) => sssd !== undefined],
};

/** The SDK has this function, but its typings leave it out. */
const { isConfigSecret } = pulumi.runtime as unknown as { isConfigSecret: (key: string) => boolean };

/** Reads the stack's config as the platform's arguments, or throws every error in it. */
export function readStackConfig(): { args: SlurmPlatformArgs; secretKeys: string[] } {
  const prefix = `${pulumi.getProject()}:`;
  const config = pulumi.runtime.allConfig();
  const ours = Object.fromEntries(
    sortedEntries(config).flatMap(([key, text]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), text]] : [])),
  ) as Record<string, string>;
  const input = mapValues(ours, decode);
  const locationPath = typeof input.location === "string" ? "location" : PROVIDER_LOCATION;
  const { args, errors } = readSettings({ ...input, location: input.location ?? config[PROVIDER_LOCATION] });

  const secretKeys = Object.keys(config)
    .filter(isConfigSecret)
    .map((key) => key.replace(prefix, ""));
  const credentials = sortedEntries(CREDENTIALS).filter(([, [, isGiven]]) => isGiven(args));
  const allErrors = [
    ...errors.map((found) => (found.path[0] === "location" ? { ...found, path: [locationPath] } : found)),
    ...sortedEntries(config).flatMap(([key, text]) => strayKeyErrors(key, text)),
    ...credentials.filter(([key]) => !secretKeys.includes(key)).map(([, [path]]) => plainCredential(path)),
  ];
  throwIfInvalid(
    `The stack "${pulumi.getStack()}"`,
    allErrors.map((found) => masked(found, secretKeys)),
  );
  const holdsCredential = (key: string): boolean => credentials.some(([holder]) => holder === key);
  secretKeys.filter((key) => own(FIELDS, key) && !holdsCredential(key)).forEach(warnOfEncryptedSetting);
  return { args, secretKeys };
}

function plainCredential(path: string): ValidationError {
  return invalid(
    [path],
    SECRET_MASK,
    `A stack file must not hold this as plain text. Run: pulumi config set --secret --path ${path}`,
  );
}

/** Pulumi hands over every value as text, so only its declared type tells the name `4711` from a number. */
function decode(text: string, key: string): unknown {
  if (text === "") return null;
  const { type } = resolve(own(FIELDS, key) ?? {}, PLATFORM_SCHEMA);
  if (type !== "object" && type !== "array") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Pulumi passes on any namespace, so a misspelt one would silently take its setting with it. */
function strayKeyErrors(fullKey: string, text: string): ValidationError[] {
  const [namespace = "", key = ""] = fullKey.split(":");
  const project = pulumi.getProject();
  if (namespace === project || PROVIDER_NAMESPACES.includes(namespace)) return [];
  const isNear = (known: string): boolean => distance(known, namespace.toLowerCase()) <= Math.min(2, known.length / 3);
  const near = [project, ...PROVIDER_NAMESPACES].find(isNear);
  const meant = near ?? (own(FIELDS, key) && project);
  return meant ? [invalid([fullKey], text, `Nothing reads this namespace. Did you mean "${meant}:${key}"?`)] : [];
}

/** Pulumi says only which top-level keys hold a secret, so all that is under one counts as secret. */
function masked(found: ValidationError, secretKeys: readonly string[]): ValidationError {
  const isSecret = found.value !== undefined && secretKeys.some((key) => found.path[0] === key);
  return isSecret ? { ...found, value: SECRET_MASK } : found;
}

function warnOfEncryptedSetting(key: string): void {
  const message =
    "This holds an encrypted value. It is no credential, so it reaches Azure and Pulumi's state as an ordinary input.";
  reportWarnings([{ rule: "encrypted-setting", path: [key], message }]);
}
