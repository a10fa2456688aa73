// The configuration that ClickHouse gets, whether it is written as the operator's flat maps or as files.
import { groupBy, isRecord } from "../../components/util/collections";
import type { Field, Violation } from "../engine/field";
import type { Resource } from "../engine/resource";
import { keySteps, podTemplatesOf, sectionsOf, usesOtherTemplates } from "./clickhouse";
import { filesOf, isWritten, ROOT_ELEMENTS, type ConfigFile } from "./clickhouse-files";
import { parseXml, type XmlElement } from "./clickhouse-xml";
import { hasPlaceholder } from "./credentials";

/** One element of the configuration. */
export interface ConfigEntry {
  /** The element's path below the root, such as `["profiles", "reader", "readonly"]`. */
  readonly path: readonly string[];
  /** It is undefined if it is unknown, comes from a Secret or the environment, or the element has children. */
  readonly value: string | undefined;
  readonly attributes: readonly string[];
  /** The key of the flat map, the item of its list, or the file, that holds the element. */
  readonly field: Field;
  /** The folder of the file that holds the element. It is undefined for a key of a flat map. */
  readonly folder?: ConfigFile["folder"];
}

export interface Config {
  /** The elements of the server's own configuration. */
  readonly server: readonly ConfigEntry[];
  /** The elements of `users.xml`, which holds the users, profiles and quotas. */
  readonly access: readonly ConfigEntry[];
  /** The elements that are removed from either. */
  readonly removed: readonly ConfigEntry[];
  /** Whether the resource shows all of the configuration, so that whatever it lacks is really missing. */
  readonly isWhole: boolean;
}

export const ACCESS_SECTIONS = ["users", "profiles", "quotas"];

const SUBSTITUTIONS = ["from_env", "from_zk", "incl", "encrypted_by"];
const MACRO = /\{[a-z]\w*\}/i;

const configs = new WeakMap<Resource, Config>();

export function configOf(installation: Resource): Config {
  const config = configs.get(installation) ?? readConfig(installation);
  configs.set(installation, config);
  return config;
}

/** A violation at an entry. In a file, the message says which element it is about. */
export function entryViolation({ field, folder, path }: ConfigEntry, message: string): Violation {
  return field.violation(folder ? `${path.join("/")}: ${message}` : message);
}

/** The entries at or below a path, such as `logger/level`. */
export function entriesAt(entries: readonly ConfigEntry[], path: string): ConfigEntry[] {
  const steps = path.split("/");
  return entries.filter((entry) => steps.every((step, index) => entry.path[index] === step));
}

/** Groups the entries below a path by the name that follows it, such as those below `users` by user. */
export function entriesByName(entries: readonly ConfigEntry[], path: string): Map<string, ConfigEntry[]> {
  const depth = path.split("/").length;
  const named = entriesAt(entries, path).filter((entry) => entry.path.length > depth);
  return groupBy(named, (entry) => entry.path[depth] ?? "");
}

/** Whether an entry belongs to a cluster, shard or host. It goes to `conf.d`, which is merged into `users.xml` too. */
export function isLocal({ field }: ConfigEntry): boolean {
  return field.path[2] === "clusters";
}

/** Whether an entry makes the server read its users from another file than `users.xml`. */
export function movesUsersFile({ path: [section, child, key], value }: ConfigEntry): boolean {
  const isPath =
    section === "users_config" || (section === "user_directories" && child === "users_xml" && key === "path");
  return isPath && value !== "users.xml";
}

/** Whether the operator keeps a value of a flat map. It drops any other without a word. */
export function isReadValue(field: Field): boolean {
  return field.at("valueFrom.secretKeyRef").exists || field.texts().length > 0 || !field.isWhole;
}

function readConfig(installation: Resource): Config {
  const configuration = installation.props.at("spec.configuration");
  const files = filesOf(installation).filter(isWritten);
  const outside = (folder: string): ConfigEntry[] =>
    files.filter((file) => file.folder !== folder).flatMap(fileEntries);
  const settings = sectionsOf(installation, "settings").flatMap((map) => mapEntries(map, []));
  const server = [...settings, ...outside("users.d")];
  const access = [
    ...ACCESS_SECTIONS.flatMap((name) => mapEntries(configuration.at(name), [name])),
    ...[...settings.filter(isLocal), ...outside("config.d")].filter(
      ({ folder, path }) => folder === "users.d" || ACCESS_SECTIONS.includes(path[0] ?? ""),
    ),
  ];
  const all = [...server, ...access];
  const isKept = ({ attributes }: ConfigEntry): boolean => !attributes.includes("remove");
  const includesMore = (entry: ConfigEntry): boolean =>
    entry.attributes.includes("incl") || entry.path.includes("include") || movesUsersFile(entry);
  const isWhole =
    configuration.isWhole &&
    !usesOtherTemplates(installation) &&
    !mountsConfig(installation) &&
    !all.some(includesMore) &&
    files.every(({ parsed }) => !parsed || ("elements" in parsed && parsed.elements.length > 0));
  return {
    server: server.filter(isKept),
    access: access.filter(isKept),
    removed: all.filter((entry) => !isKept(entry)),
    isWhole,
  };
}

function mountsConfig(installation: Resource): boolean {
  return podTemplatesOf(installation)
    .flatMap((template) => template.at("spec.containers").items())
    .flatMap((container) => container.at("volumeMounts").items())
    .some((mount) => mount.at("mountPath").mayContain(/^\/etc\/clickhouse-\w+\/?($|(keeper_)?conf|users)/));
}

function mapEntries(map: Field, prefix: readonly string[]): ConfigEntry[] {
  return map.members().flatMap((member) => {
    if (!isReadValue(member)) return [];
    const path = [...prefix, ...keySteps(member)];
    return member.items().flatMap((field) => {
      const text = writtenText(field);
      if (text === "_remove_" || text === "_removed_") return [{ path, value: "", attributes: ["remove"], field }];
      // The operator does not escape a value, so a value can hold elements.
      const parsed = text?.includes("<") ? parseXml(`<value>${text}</value>`) : undefined;
      if (parsed && "elements" in parsed) return parsed.elements.map((element) => entryOf(element, field, path));
      return [{ path, value: isFilledIn(text) ? undefined : text, attributes: [], field }];
    });
  });
}

function isFilledIn(text = ""): boolean {
  return MACRO.test(text) || hasPlaceholder(text);
}

/** The operator writes a whole number without an exponent. */
function writtenText(field: Field): string | undefined {
  const { raw } = field;
  return typeof raw === "number" && Number.isInteger(raw) ? BigInt(raw).toString() : field.text();
}

function fileEntries({ field, folder, parsed }: ConfigFile): ConfigEntry[] {
  const [root, ...elements] = parsed && "elements" in parsed ? parsed.elements : [];
  if (!ROOT_ELEMENTS.includes(root?.path[0] ?? "")) return [];
  return elements.map((element) => ({ ...entryOf(element, field, []), folder }));
}

function entryOf({ path, attributes, text }: XmlElement, field: Field, prefix: readonly string[]): ConfigEntry {
  const isReplaced = attributes.some((name) => SUBSTITUTIONS.includes(name)) || isFilledIn(text);
  return { path: [...prefix, ...path.slice(1)], value: isReplaced ? undefined : text, attributes, field };
}

/** Why the operator drops a value, or undefined if it reads it. */
export function whyDropped(field: Field): string | undefined {
  if (isReadValue(field)) return undefined;
  if (field.isAbsent) return "The operator drops a key that has no value.";
  if (!isRecord(field.raw)) return "The operator drops a list that has no strings or numbers, such as a list of maps.";
  if (field.at("secretKeyRef").exists || field.at("key").exists)
    return "The operator drops this value, because it reads a Secret only through valueFrom.secretKeyRef.";
  if (field.at("valueFrom").exists) return "The operator drops this value: valueFrom supports only secretKeyRef.";
  return (
    "The operator drops a nested map. Write each setting as one flat key whose steps are joined by slashes, or " +
    "refer to a Secret with valueFrom.secretKeyRef."
  );
}

/** The Secret in a deprecated `k8s_secret_` setting. It is undefined if the operator cannot parse the address. */
export function secretAddress(text: string): { namespace?: string; name: string; key: string } | undefined {
  const [, namespace, name, key] = /^(?:([^/]+)\/)?([^/]+)\/([^/]+)$/.exec(text) ?? [];
  return name === undefined || key === undefined ? undefined : { namespace, name, key };
}

const HASH_DIGITS = new Map([
  ["password_sha256_hex", 64],
  ["password_double_sha1_hex", 40],
]);

/** What is wrong with the value of a user's setting, if that is a password hash. */
export function hashFault(setting: string, value: string): string | undefined {
  const digits = HASH_DIGITS.get(setting);
  if (digits === undefined || (value.length === digits && /^[\da-f]+$/i.test(value))) return undefined;
  const detail = /\s/.test(value) ? "contains whitespace, such as a trailing newline" : "is not such a hash";
  return `${setting} must be a hash of ${digits} hexadecimal digits, and this value ${detail}.`;
}
