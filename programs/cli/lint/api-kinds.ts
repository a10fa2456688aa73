// Rules select objects by API group and kind, so a slip in either would exempt an object from them.
import { distance } from "fastest-levenshtein";
import { TOKENS } from "../../../components/catalog/resource-types";
import { own } from "../../../components/util/collections";

interface ApiKind {
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
  readonly apiVersion: string;
}

/** A version alone, or a group and a version. */
const API_VERSION = /^(v\d[a-z\d]*|[a-z\d.-]+\/[a-z][a-z\d-]*)$/;
const KIND = /^[a-z][a-z\d-]*$/i;
/** No kind or API group is longer. */
const LONGEST_NAME = 253;

/** The former name of each API group that was renamed. */
const FORMER_GROUPS: Record<string, string> = { "k8s.mariadb.com": "mariadb.mmontes.io" };

const KNOWN_KINDS = Object.values(TOKENS).flatMap((token): ApiKind[] => {
  const [provider, module = "", kind = ""] = token.split(":");
  const apiVersion = module.replace(/^core\//, "");
  // Helm's releases and charts are resources of Pulumi, and not of Kubernetes.
  const isObject = provider === "kubernetes" && !module.startsWith("helm.sh/");
  return isObject ? [{ group: groupOf(apiVersion), kind, apiVersion }] : [];
});

function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function isKnownKind(apiVersion: string, kind: string): boolean {
  const group = groupOf(apiVersion);
  return KNOWN_KINDS.some((known) => known.kind === kind && known.group === group);
}

/** Says which field is wrong, and why, if these cannot be an object's or are a known kind's with a slip. */
export function mistakeIn(apiVersion: string, kind: string): { field: string; message: string } | undefined {
  if (kind.length > LONGEST_NAME || !KIND.test(kind)) {
    return { field: "kind", message: "This is not the name of a kind. Expected one word, such as Service." };
  }
  const isWellFormed = apiVersion.length <= LONGEST_NAME && API_VERSION.test(apiVersion);
  if (isWellFormed && isKnownKind(apiVersion, kind)) return undefined;

  const group = groupOf(apiVersion);
  const namesake = KNOWN_KINDS.find((known) => known.kind.toLowerCase() === kind.toLowerCase());
  if (namesake && namesake.group !== group && isMistakenFor(group, namesake.group)) return wrongApiVersion(namesake);
  if (!isWellFormed) {
    const message = "This is not an apiVersion. Expected a version or a group and a version, such as v1 or apps/v1.";
    return namesake ? wrongApiVersion(namesake) : { field: "apiVersion", message };
  }
  const meant = KNOWN_KINDS.find((known) => known.group === group && isMisspeltKind(kind, known.kind));
  return meant && { field: "kind", message: `This API group has no such kind. Did you mean ${meant.kind}?` };
}

function wrongApiVersion({ kind, apiVersion }: ApiKind): { field: string; message: string } {
  return { field: "apiVersion", message: `This is not the apiVersion of ${kind}. Write apiVersion: ${apiVersion}.` };
}

/** Other projects have kinds of the same name, such as Knative's Service and Velero's Backup. Those are no mistake. */
function isMistakenFor(group: string, right: string): boolean {
  const isReservedForKubernetes = !group.includes(".") || group.endsWith(".k8s.io");
  return (
    isReservedForKubernetes ||
    group === own(FORMER_GROUPS, right) ||
    KNOWN_KINDS.some((known) => known.group === group) ||
    distance(group, right) <= 2 ||
    withoutTopLevelDomain(group) === withoutTopLevelDomain(right) ||
    group.split(".").every((label) => right.split(".").includes(label))
  );
}

function withoutTopLevelDomain(group: string): string {
  return group.slice(0, group.lastIndexOf(".") + 1);
}

function isMisspeltKind(typed: string, right: string): boolean {
  // Two edits also lead from Pod to Node.
  const allowed = typed[0]?.toUpperCase() === right[0] ? 2 : 1;
  return distance(typed.toLowerCase(), right.toLowerCase()) <= allowed;
}
