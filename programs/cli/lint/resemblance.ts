// Tells what was meant as a Kubernetes object from the other YAML and JSON that a repository holds.
import { basename } from "node:path";
import { isRecord } from "../../../components/util/collections";

/** The files of other tools that lie among manifests, and that a shell's `*.yaml` names along with them. */
const OTHER_TOOLS_FILES = [
  /^(.+[-_.])?values([-_.].+)?\.(ya?ml|json)$/,
  /^(Chart|kustomization|PulumiPlugin|PulumiPolicy)\.ya?ml$/,
  /^Pulumi(\..+)?\.ya?ml$/,
  /^(package|package-lock)\.json$/,
  /^(tsconfig|policy)(\..+)?\.json$/,
];

/** The fields in which most kinds have their content. */
export const CONTENT_FIELDS = ["spec", "data", "stringData", "items"];

export function isOtherToolsFile(file: string): boolean {
  return OTHER_TOOLS_FILES.some((pattern) => pattern.test(basename(file)));
}

/** Whether this configures Kustomize, and so never reaches a cluster. */
export function isKustomization(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { apiVersion, kind } = value;
  if (apiVersion === undefined) return kind === "Kustomization";
  return typeof apiVersion === "string" && apiVersion.startsWith("kustomize.config.k8s.io/");
}

/** The key that is the field's name but for letter case, punctuation and invisible characters. */
export function keyLike(map: Record<string, unknown>, field: string): string | undefined {
  return Object.keys(map).find((key) => key.replace(/[^a-z]/gi, "").toLowerCase() === field.toLowerCase());
}

/** For text that has no structure to judge by. */
export function mentionsObjectFields(text: string): boolean {
  const mentions = (field: string): boolean => new RegExp(`\\b${field}["']?\\s?:`, "i").test(text);
  return ["apiVersion", "kind", "metadata"].filter(mentions).length >= 2;
}

/** Whether a map has two signs of an object, or nothing but one. A Chart.yaml has only its apiVersion, for example. */
export function resemblesObject(map: Record<string, unknown>): boolean {
  const valueOf = (field: string): unknown => map[keyLike(map, field) ?? field];
  const kind = valueOf("kind");
  const metadata = valueOf("metadata");
  const hasApiVersion = valueOf("apiVersion") !== undefined;
  const signs = [
    hasApiVersion,
    hasApiVersion ? kind !== undefined : typeof kind === "string" && /^[A-Z]\w+$/.test(kind),
    isRecord(metadata) && keyLike(metadata, "name") !== undefined,
  ].filter(Boolean).length;
  const hasContent = CONTENT_FIELDS.some((field) => valueOf(field) !== undefined);
  return signs >= 2 || (signs === 1 && (hasContent || Object.keys(map).length === 1));
}

/** Whether a value has all that makes an object. A reference to an object has no metadata. */
export function isWholeObject(value: unknown): boolean {
  return isRecord(value) && typeof value.apiVersion === "string" && "kind" in value && isRecord(value.metadata);
}

/** Whether an object lies just below a map's key. Charts take whole objects under keys such as `extraObjects`. */
export function wrapsObject(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return Object.entries(value).some(([key, inner]) => !key.startsWith("extra") && [inner].flat().some(isWholeObject));
}

/** Whether a document makes its file a manifest, in which everything must then be a Kubernetes object. */
export function isMeantAsManifest(value: unknown, file: string): boolean {
  if (Array.isArray(value)) return value.some((item) => isRecord(item) && isMeantAsManifest(item, file));
  // Without a space after each colon, an object is read as one long string.
  if (typeof value === "string") return mentionsObjectFields(value);
  if (!isRecord(value) || isKustomization(value)) return false;
  // A chart's values often have a `kind` or a `spec` of their own, and may embed objects.
  if (isOtherToolsFile(file)) return "apiVersion" in value ? resemblesObject(value) : hasKindAndName(value);
  return resemblesObject(value) || wrapsObject(value);
}

function hasKindAndName({ kind, metadata }: Record<string, unknown>): boolean {
  return kind !== undefined && isRecord(metadata) && "name" in metadata;
}
