import * as pulumi from "@pulumi/pulumi";
import { distance } from "fastest-levenshtein";
import { isAbsolute } from "node:path";
import type { SlurmPlatformArgs } from "../../components";
import { regionName } from "../../components/catalog/regions";
import { reportWarnings } from "../../components/common/warnings";
import { PLATFORM_SCHEMA, readSettings, type PlatformReading } from "../../components/platform/read-settings";
import { isRecord, own, sortedEntries } from "../../components/util/collections";
import { valueAt, type Path } from "../../components/util/paths";
import { SECRET_MASK } from "../../components/util/text";
import {
  errorIf,
  invalid,
  InvalidInputError,
  redactErrors,
  type ValidationError,
} from "../../components/validation/errors";
import { resolve } from "../../components/validation/schema";
import { shownUnknownValue } from "../../components/validation/unknown-value";
import type { Warning } from "../../components/validation/warnings";
import { configPath } from "./config-path";
import { decode } from "./decode";
import { withLikelyCause } from "./likely-cause";
import { misreadingWarnings } from "./misreadings";
import { FILE_KEYS, PROVIDER_LOCATION } from "./project-layout";
import { currentRun, findStackDirectory } from "./stack-directory";

const PROVIDER_NAMESPACES = ["azure-native", "kubernetes", "random", "tls", "pulumi"];
const TOP_LEVEL = resolve(PLATFORM_SCHEMA, PLATFORM_SCHEMA);
const FIELDS = TOP_LEVEL.properties;

/** A setting that a stack file may hold only encrypted. */
type Credential = readonly [configKey: string, ...Path];

const CREDENTIALS: readonly Credential[] = [
  ["accounting", "external", "password"],
  ["sssd", "config"],
];

export interface StackConfig {
  readonly args: SlurmPlatformArgs;
  /** The config keys that hold an encrypted value. The project's own keys have no namespace here. */
  readonly secretKeys: string[];
}

/** Reads the stack's config as the platform's arguments, or throws every error in it at once. */
export function readStackConfig(): StackConfig {
  const config = pulumi.runtime.allConfig();
  const secretKeys = secretConfigKeys().map((fullKey) => projectKey(fullKey) ?? fullKey);
  const settings = decodeSettings(config);
  const { args, errors: settingErrors } = readArguments(settings, config[PROVIDER_LOCATION]);
  const isRegionSecret = secretKeys.includes("location") || secretKeys.includes(PROVIDER_LOCATION);
  const credentials = CREDENTIALS.filter((path) => (valueAt(settings, path) ?? null) !== null);
  const errors = [
    ...settingErrors,
    ...(isRegionSecret ? [] : twoRegionErrors(settings.location, config[PROVIDER_LOCATION])),
    ...sortedEntries(config).flatMap(([fullKey, text]) => namespaceErrors(fullKey, text)),
    ...credentials.filter(([key]) => !secretKeys.includes(key)).map(plaintextCredentialError),
  ].map((error) => maskSecretValue(error, secretKeys));
  if (errors.length > 0) {
    const cause = new InvalidInputError(`The stack "${pulumi.getStack()}"`, redactErrors(errors, [config, settings]));
    // Pulumi prints a RunError's message alone, and `azure-slurm plan` reads its cause.
    throw new pulumi.RunError(cause.message, { cause });
  }

  const holdsCredential = (key: string): boolean => credentials.some((path) => path[0] === key);
  reportWarnings(secretKeys.filter((key) => own(FIELDS, key) && !holdsCredential(key)).map(encryptedSettingWarning));
  // The users of `usersFile` are only in the arguments.
  const users = { ...args.users, ...(isRecord(settings.users) && settings.users) };
  reportWarnings(misreadingWarnings(settings.usersFile ? { ...settings, users } : settings));
  return { args, secretKeys };
}

/**
 * The SDK has no public way to tell an encrypted value from a plain one. It reads this variable itself, which is how
 * every release of Pulumi's language host tells every release of the SDK.
 */
function secretConfigKeys(): string[] {
  const list = process.env.PULUMI_CONFIG_SECRET_KEYS;
  return list ? (JSON.parse(list) as string[]).sort() : [];
}

/** A key of this project without its namespace. It is undefined for a key in another namespace. */
function projectKey(fullKey: string): string | undefined {
  const prefix = `${pulumi.getProject()}:`;
  return fullKey.startsWith(prefix) ? fullKey.slice(prefix.length) : undefined;
}

/** The project's own keys, without their namespace. */
function decodeSettings(config: Record<string, string>): Record<string, unknown> {
  return Object.fromEntries(
    sortedEntries(config).flatMap(([fullKey, text]) => {
      const key = projectKey(fullKey);
      return key === undefined ? [] : [[key, decode(key, text)] as const];
    }),
  );
}

/** The location defaults to the provider's, and an error in it is reported under the key that was written. */
function readArguments(
  settings: Record<string, unknown>,
  providerLocation: string | undefined,
): { args: SlurmPlatformArgs; errors: ValidationError[] } {
  const input = { ...settings, location: settings.location ?? providerLocation };
  const locationKey = typeof settings.location === "string" ? "location" : PROVIDER_LOCATION;
  const { args, errors } = readBesideStackFile(input);
  return {
    args,
    errors: errors
      .map((error) => withLikelyCause(error, input))
      .map((error) => (error.path[0] === "location" ? { ...error, path: [locationKey] } : error)),
  };
}

function readBesideStackFile(input: Record<string, unknown>): PlatformReading {
  const isRelative = (path: unknown): boolean => typeof path === "string" && !isAbsolute(path);
  const keys = FILE_KEYS.filter((key) => isRelative(input[key]));
  if (keys.length === 0) return readSettings(input);
  const found = findStackDirectory(input, currentRun());
  if ("directory" in found) return readSettings(input, found.directory);
  const reading = readSettings(Object.fromEntries(Object.entries(input).filter(([key]) => !keys.includes(key))));
  return { ...reading, errors: [...reading.errors, ...keys.map((key) => invalid([key], input[key], found.problem))] };
}

/** One of the two would be ignored, and a region cannot be changed later. */
function twoRegionErrors(location: unknown, providerLocation = ""): ValidationError[] {
  if (typeof location !== "string" || providerLocation === "") return [];
  const message =
    `The stack has two regions: location is "${location}", and ${PROVIDER_LOCATION} is "${providerLocation}". ` +
    "Keep one. A stack that is already deployed is in the region that location names.";
  return errorIf(regionName(location) !== regionName(providerLocation), ["location"], location, message);
}

/** Pulumi accepts any namespace, so a setting under a misspelled one would be silently ignored. */
function namespaceErrors(fullKey: string, text: string): ValidationError[] {
  const [namespace = "", key = ""] = fullKey.split(":");
  const project = pulumi.getProject();
  if (namespace === project || PROVIDER_NAMESPACES.includes(namespace)) return [];
  const isNear = (known: string): boolean => distance(known, namespace.toLowerCase()) <= Math.min(2, known.length / 3);
  const intended = [project, ...PROVIDER_NAMESPACES].find(isNear) ?? (own(FIELDS, key) && project);
  const shown = shownUnknownValue(key, text, TOP_LEVEL, PLATFORM_SCHEMA);
  return intended
    ? [invalid([fullKey], shown, `Nothing reads this namespace. Did you mean "${intended}:${key}"?`)]
    : [];
}

function plaintextCredentialError(path: Credential): ValidationError {
  const command = `pulumi config set --secret --path ${configPath(path)}`;
  return invalid(path, SECRET_MASK, `A stack file must not hold this as plain text. Run: ${command}`);
}

/** Pulumi says only which top-level keys hold a secret, so everything under such a key counts as secret. */
function maskSecretValue(error: ValidationError, secretKeys: readonly string[]): ValidationError {
  const isSecret = error.value !== undefined && secretKeys.some((key) => error.path[0] === key);
  return isSecret ? { ...error, value: SECRET_MASK } : error;
}

function encryptedSettingWarning(key: string): Warning {
  const message =
    "This holds an encrypted value that is not a credential, " +
    "so it reaches Azure and Pulumi's state as an ordinary, unencrypted input.";
  return { rule: "encrypted-setting", path: [key], message };
}
