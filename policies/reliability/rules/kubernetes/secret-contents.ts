import { SECRET_KEY } from "../../../../components/catalog/names";
import { isRecord, own, sum } from "../../../../components/util/collections";
import { MIB } from "../../../../components/util/quantities";
import type { Field, Violation } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { hasPlaceholder, isBase64, isEncrypted, literal, secretEntries } from "../../../reading/credentials";

/** The keys that each type requires. Of the keys in an inner list, one is enough. */
const REQUIRED_KEYS: Readonly<Record<string, string[][]>> = {
  "kubernetes.io/tls": [["tls.crt"], ["tls.key"]],
  "kubernetes.io/dockerconfigjson": [[".dockerconfigjson"]],
  "kubernetes.io/dockercfg": [[".dockercfg"]],
  "kubernetes.io/basic-auth": [["username", "password"]],
  "kubernetes.io/ssh-auth": [["ssh-privatekey"]],
};

function isPem(label: string): (text: string) => boolean {
  const header = new RegExp(`(^|\\n)-----BEGIN ${label}-----[ \\t]*\\r?\\n`);
  // A controller may fill in an empty value later.
  return (text) => text === "" || header.test(text);
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Image builders mount a Docker config that names only credential helpers. */
function isHelperKey(key: string): boolean {
  return key === "credHelpers" || key === "credsStore";
}

const PEM_ADVICE = "Keep its line breaks, and encode it as base64 once in data, or not at all in stringData";
const FORMS: Readonly<Record<string, [isValid: (text: string) => boolean, form: string]>> = {
  "tls.crt": [isPem("(TRUSTED )?CERTIFICATE"), `a PEM certificate. ${PEM_ADVICE}`],
  "tls.key": [isPem("([A-Z]+ )?PRIVATE KEY"), `a PEM private key. ${PEM_ADVICE}`],
  "ssh-privatekey": [(text) => text !== "", "a key that is not empty"],
  ".dockercfg": [(text) => parseObject(text) !== undefined, "a JSON object"],
  ".dockerconfigjson": [
    (text) => {
      const config = parseObject(text);
      return config !== undefined && (isRecord(config.auths) || Object.keys(config).every(isHelperKey));
    },
    'a JSON object with the registries under "auths"',
  ],
};

function* entryViolations(field: Field, isEncoded: boolean): Iterable<Violation> {
  if (!SECRET_KEY.test(field.key) || /^\.($|\.)/.test(field.key))
    yield field.violation('A key has up to 253 letters, digits, "-", "_" and ".", and is not a path.');
  if (!literal(field).isSet) return;
  if (typeof field.raw !== "string") yield field.violation("The value must be a string. Quote a number or a boolean.");
  else if (isEncoded && !isBase64(field.raw))
    yield field.violation("Illegal base64 data. Encode the value with its padding, or move it to stringData.");
}

export const secretContents: ResourceRule = {
  id: "secret-contents",
  level: "mandatory",
  severity: "high",
  reason:
    "The API server refuses a Secret with a bad key, data that is not base64, more than 1 MiB, or without the keys of " +
    "its type. It accepts a certificate that is not PEM, which then fails where it is used.",
  fix: "Correct the Secret. `kubectl create secret` with --dry-run=client shows the right form.",
  kinds: [Kind.Secret],
  *check(secret) {
    const { props } = secret;
    const data = props.at("data");
    const stringData = props.at("stringData");
    if (isEncrypted(props)) return;
    const malformed = [
      ...data.members().flatMap((field) => [...entryViolations(field, true)]),
      ...stringData.members().flatMap((field) => [...entryViolations(field, false)]),
    ];
    yield* malformed;
    // A key of stringData replaces that of data.
    const entries = new Map(
      secretEntries(secret)
        .reverse()
        .map((entry) => [entry.field.key, entry]),
    );
    const sizes = [...entries.values()].map(({ field }) =>
      Buffer.byteLength(field.text() ?? "", field.path[0] === "data" ? "base64" : "utf8"),
    );
    if (sum(sizes) > MIB) yield props.violation("The Secret's values are too long. Together they can have 1 MiB.");

    const type = props.at("type");
    for (const keys of own(REQUIRED_KEYS, type.text() ?? "") ?? []) {
      const entry = keys.map((key) => entries.get(key)).find(Boolean);
      const [isValid, form = ""] = own(FORMS, entry?.field.key ?? "") ?? [];
      if (!entry && !data.isUnknown && !stringData.isUnknown)
        yield type.violation(`A Secret of this type requires the key ${keys.join(" or ")}.`);
      const isReal = entry !== undefined && literal(entry.field).isSet && !hasPlaceholder(entry.text);
      if (isReal && malformed.length === 0 && isValid?.(entry.text) === false)
        yield entry.field.violation(`Expected ${form}.`);
    }
    const account = props.at("metadata.annotations").member("kubernetes.io/service-account.name");
    if (type.is("kubernetes.io/service-account-token") && account.isEmpty)
      yield account.violation("A Secret of this type requires the annotation kubernetes.io/service-account.name.");
  },
};
