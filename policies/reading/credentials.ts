import { isRecord } from "../../components/util/collections";
import type { Field } from "../engine/field";
import type { Resource } from "../engine/resource";

/** A key that ends in one of these holds a credential. `secretName`, `existingSecret` and `passwordFile` do not. */
const CREDENTIAL_KEY =
  /(passw(or)?d(_sha256_hex|_double_sha1_hex)?|(secret|access|account|api|private)[_.-]?(access[_.-]?)?key|client[_.-]?secret|(^|[_.-]|auth|access|api|sas|bearer)token)$|account\.key\./i;
/** Keys that only say where a credential is, or whether there is one. */
const REFERENCE_KEY = /k8s_secret|existing|secretKeys|^(use|has|allow|generate|enable|require|skip|no_)/i;
/** A value that is a switch, or that is filled in later. */
const NOT_A_VALUE = /^(true|false|yes|no|0|1)?$|^\$[({]?\w|^\{\{|^\//i;

const CREDENTIAL_TEXT = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/,
  /:\/\/[^\s/:@]{1,100}:[^\s/@${]{1,200}@/,
  /[?&]sig=[\w%+/]{16}/,
  /AccountKey=[\w+/]{16}/,
];
const ASSIGNED_CREDENTIAL =
  /(passw(or)?d|secret|token)["']?[ \t]{0,9}[=:][ \t]{0,9}["']?(?!true|false|null|ALL\b)[\w!@#%^&*+-]{4}|--password[ =]["']?[\w!@#%^&*+]/i;

/** The fields under a root that hold a credential as plain text. */
export function plainCredentials(root: Field): Field[] {
  return root.descendants().flatMap((field) => {
    // An environment variable or a parameter has its key in `name`.
    const isPair = isRecord(field.raw) && field.at("name").isSet && field.at("value").isSet;
    const [key, holder] = isPair ? [field.at("name").text() ?? "", field.at("value")] : [field.key, field];
    const text = holder.text();
    if (text === undefined) return [];
    const isNamed = CREDENTIAL_KEY.test(key) && !REFERENCE_KEY.test(key.replace(/.*\//, "")) && !NOT_A_VALUE.test(text);
    return isNamed || (!isPair && CREDENTIAL_TEXT.some((pattern) => pattern.test(text))) ? [holder] : [];
  });
}

/** Whether a script or a cloud-config has a credential written into it. */
export function scriptHoldsCredential(script: string): boolean {
  return [...CREDENTIAL_TEXT, ASSIGNED_CREDENTIAL].some((pattern) => pattern.test(script));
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
