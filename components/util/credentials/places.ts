// What its place in a JSON value says of a scalar.
import { isRecord } from "../collections";
import type { Path } from "../paths";
import { evidenceOfKey, type KeyEvidence } from "./keys";
import type { Span } from "./span";
import { decodeScript, spansInText } from "./text";
import { confidenceOf, evidenceFor, isLiteral, type Confidence } from "./values";

/** A key of a map or an index of a list. The root of a value has no place. */
export interface Place {
  readonly step: string | number;
  /** The map or the list, where it is known. */
  readonly holder?: unknown;
  readonly outer?: Place;
}

/** The maps whose values name a Secret or its keys. */
const REFERENCE_MAP = /(Refs?|^valueFrom|^secretKeys|^existingSecret)$/;
const SECRET_NAME_KEYS = ["remoteRef", "secretName", "existingSecret"];
/** The maps whose values are ciphertext, as in a SealedSecret. */
const ENCRYPTED_MAP = /^encrypted(Data|Values?)$/;
const CIPHERTEXT = /^[A-Za-z\d+/\s]{40}[A-Za-z\d+/=\s]*$/;
/** The fields of a VM that hold a script in base64. */
const ENCODED_SCRIPT = /^(customData|userData|script)$/;

export function placeAt(path: Path): Place | undefined {
  return path.reduce<Place | undefined>((outer, step) => ({ step, outer }), undefined);
}

export function pathOf(place: Place | undefined): Path {
  return place ? [...pathOf(place.outer), place.step] : [];
}

export function spansAt(text: string, place: Place | undefined): readonly Span[] {
  const whole = { start: 0, end: text.length };
  const spans = spansInText(text);
  const confidence = place && confidenceAt(text, place);
  if (confidence) return [{ ...whole, confidence, by: "key" }, ...spans];
  return isInSecret(place) && isLiteral(text) ? [{ ...whole, confidence: "suspected", by: "secret" }, ...spans] : spans;
}

function isInSecret(place: Place | undefined): boolean {
  const { step, holder } = place?.outer ?? {};
  return (step === "data" || step === "stringData") && isRecord(holder) && holder.kind === "Secret";
}

function confidenceAt(text: string, place: Place): Confidence | undefined {
  const map = String(place.outer?.step ?? "");
  if (ENCRYPTED_MAP.test(map) && CIPHERTEXT.test(text)) return undefined;
  if (isEncodedScript(text, place) && spansInText(decodeScript(text)).length > 0) return "suspected";
  const evidence = evidenceAt(text, place);
  return confidenceOf(text, evidence && (REFERENCE_MAP.test(map) || namesKeyOfSecret(place)) ? "ambiguous" : evidence);
}

function isEncodedScript(text: string, { step }: Place): boolean {
  return ENCODED_SCRIPT.test(String(step)) && /^[A-Za-z\d+/=\r\n]+$/.test(text) && isLiteral(text);
}

/** Beside a Secret's name, or in an ExternalSecret, `secretKey` is the name of an entry. */
function namesKeyOfSecret({ step, holder }: Place): boolean {
  return step === "secretKey" && isRecord(holder) && SECRET_NAME_KEYS.some((key) => Boolean(holder[key]));
}

function evidenceAt(text: string, { step, holder, outer }: Place): KeyEvidence | undefined {
  const outerKey = String(outer?.step ?? "");
  if (typeof step === "number") {
    // In a list of arguments, an option's value is the next item.
    const previous: unknown = Array.isArray(holder) ? holder[step - 1] : undefined;
    const option = typeof previous === "string" ? /^--([\w-]+)$/.exec(previous)?.[1] : undefined;
    return text.startsWith("-") ? undefined : atMostLikely(evidenceFor(option ?? outerKey, text));
  }
  if (step === "secure") return undefined;
  if (step === "value") {
    // An environment variable or a parameter has its key in `name`.
    if (isRecord(holder) && typeof holder.name === "string") return evidenceFor(holder.name, text);
    if (isRecord(holder) && typeof holder.key === "string") return atMostLikely(evidenceFor(holder.key, text));
    // As in `secret: { value: ... }`. A path alone cannot tell that from a variable named `secret`.
    return holder === undefined ? evidenceFor(outerKey, text) : evidenceOfKey(outerKey) && "likely";
  }
  return evidenceFor(step, text) ?? (/(passwords|tokens)$/i.test(outerKey) ? evidenceOfKey(outerKey) : undefined);
}

function atMostLikely(evidence: KeyEvidence | undefined): KeyEvidence | undefined {
  return evidence === "certain" ? "likely" : evidence;
}
