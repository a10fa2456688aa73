// No credential is masked in silence: each one that no rule reports gets a warning.
import type { ReportedWarning } from "../../components/common/warnings";
import { findCredentials, pathsOf, type Credential } from "../../components/util/credentials";
import type { Path } from "../../components/util/paths";
import type { Warning } from "../../components/validation/warnings";
import { Kind } from "../../policies/engine/kinds";
import type { Resource } from "../../policies/engine/resource";
import { isPlainCredential } from "../../policies/reading/credentials";
import type { RecordedResource } from "../offline/recording";
import type { Properties } from "../offline/values";

const LOOKS_PLAIN = "looks like a credential in plain text";
const MASKED = `This ${LOOKS_PLAIN}. Reports mask it, but anyone who can read the file can read it.`;
const ROTATE = "If it is one, move it to a Secret or a secret store, and rotate it.";

/** A credential that comes from the config is reported at its key, and not again at each resource that it reaches. */
export function plannedCredentialWarnings(
  config: Properties,
  resources: readonly RecordedResource[],
): ReportedWarning[] {
  const inConfig = findCredentials(config);
  const reported = new Set(inConfig.map(({ text }) => text));
  const inResources = resources.flatMap(({ custom, type, name, inputs }) => {
    const credentials = findCredentials(custom ? inputs : {}).filter(({ text }) => !reported.has(text));
    const message = `This input of "${name}" ${LOOKS_PLAIN}, so reports mask it. Pass it as a Pulumi secret.`;
    return warningsAt(type.startsWith("kubernetes:") ? leftByRules(credentials) : pathsOf(credentials), message);
  });
  return [...warningsAt(pathsOf(inConfig), `${MASKED} ${ROTATE}`), ...inResources];
}

export function manifestCredentialWarnings({ kind }: Resource, credentials: readonly Credential[]): Warning[] {
  if (kind === Kind.Secret || kind === Kind.CustomResourceDefinition) return [];
  return warningsAt(leftByRules(credentials), `This ${LOOKS_PLAIN}. ${ROTATE}`);
}

/** The paths in a Kubernetes object or a Helm release at which the rules find nothing. They do not read metadata. */
function leftByRules(credentials: readonly Credential[]): Path[] {
  const isFound = (credential: Credential): boolean =>
    isPlainCredential(credential) && credential.path[0] !== "metadata";
  const found = new Set(credentials.filter(isFound).map(({ path }) => JSON.stringify(path)));
  return pathsOf(credentials).filter((path) => !found.has(JSON.stringify(path)));
}

function warningsAt(paths: readonly Path[], message: string): Warning[] {
  return paths.map((path) => ({ rule: "plain-credential", path, message }));
}
