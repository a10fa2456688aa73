import { isRecord } from "../../components/util/collections";
import type { Field } from "../engine/field";
import type { Resource } from "../engine/resource";

/** The keys that hold a credential. `secretName`, `existingSecret` and `passwordFile` do not match. */
const CREDENTIAL_KEYS = [
  /passw(or)?d(_sha256_hex|_double_sha1_hex)?$/i,
  /(secret|access|account|api|private)[_.-]?key$/i,
  /client[_.-]?secret$/i,
  /(^|[_.-]|auth|access|api|sas|bearer)token$/i,
  // Hadoop's `fs.azure.account.key.<host>`.
  /account\.key\./i,
];
/** The keys that only refer to a credential, or switch it on or off: `usePassword`, but not `userPassword`. */
const REFERENCE_KEY = /k8s_secret|existing|secretKeys|^(use(?!r)|has(?!h)|allow|generate|enable|require|skip|no_)/i;
/** The values that are not a credential: empty, a boolean, a variable, a template or a file path. */
const NOT_A_CREDENTIAL = /^(true|false|yes|no|0|1)?$|^\$[({]?\w|^\{\{|^\//i;

/** Credentials that are recognizable under any key: a private key, a password in a URL, a SAS and an account key. */
const CREDENTIAL_TEXT = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/,
  /:\/\/[^\s/:@]{1,100}:[^\s/@${]{1,200}@/,
  /[?&]sig=[\w%+/]{16}/,
  /AccountKey=[\w+/]{16}/,
];
/** A literal credential in a script: assigned to a variable or key, or passed as an option. */
const CREDENTIAL_IN_SCRIPT = [
  /(passw(or)?d|secret|token)["']?[ \t]{0,9}[=:][ \t]{0,9}["']?(?!true|false|null|ALL\b)[\w!@#%^&*+-]{4}/i,
  /--password[ =]["']?[\w!@#%^&*+]/i,
];

function isCredentialKey(key: string): boolean {
  // A ClickHouse key starts with a user name, which says nothing about the setting.
  const setting = key.replace(/.*\//, "");
  return CREDENTIAL_KEYS.some((pattern) => pattern.test(key)) && !REFERENCE_KEY.test(setting);
}

/** The fields at or below `root` that hold a credential in plain text. */
export function plainCredentials(root: Field): Field[] {
  return root.descendants().flatMap((field) => {
    // An environment variable or a parameter has its key in `name`.
    const isPair = isRecord(field.raw) && field.at("name").isSet && field.at("value").isSet;
    const key = isPair ? (field.at("name").text() ?? "") : field.key;
    const holder = isPair ? field.at("value") : field;
    const text = holder.text();
    if (text === undefined) return [];
    const isNamed = isCredentialKey(key) && !NOT_A_CREDENTIAL.test(text);
    return isNamed || (!isPair && CREDENTIAL_TEXT.some((pattern) => pattern.test(text))) ? [holder] : [];
  });
}

/** Whether a script or a cloud-config contains a literal credential. */
export function scriptHoldsCredential(script: string): boolean {
  return [...CREDENTIAL_TEXT, ...CREDENTIAL_IN_SCRIPT].some((pattern) => pattern.test(script));
}

/** The entries of a Kubernetes Secret, decoded. */
export function secretEntries({ props }: Resource): { field: Field; text: string }[] {
  return [
    ...props
      .at("stringData")
      .members()
      .map((field) => ({ field, text: field.text() ?? "" })),
    ...props
      .at("data")
      .members()
      .map((field) => ({ field, text: Buffer.from(field.text() ?? "", "base64").toString() })),
  ];
}
