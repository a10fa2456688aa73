// Both plans mask an encrypted value, so they agree when it changes. A plan with another placeholder shows the change.
import { isDeepStrictEqual } from "node:util";
import { sortedUnique } from "../../../components/util/collections";
import { formatPath, type Path } from "../../../components/util/paths";
import { SECRET_MASK } from "../../../components/util/text";
import { InvalidInputError } from "../../../components/validation/errors";
import { compare, type Change, type Comparable } from "../../offline/changes/compare";
import { mapSecureValues } from "../../offline/secure-values";
import { revealSecrets, type Properties } from "../../offline/values";
import { planStack, type PlannedStack } from "../plan-stack";
import { otherSecretPlaceholderFor, secretPlaceholderFor } from "../secret-placeholders";
import { withMaskedValues } from "./hidden-differences";

interface Secret {
  readonly path: Path;
  readonly digest: string;
}

/** The placeholder that tells a secret from the one that the baseline has at its path. */
interface Substitute {
  readonly path: Path;
  readonly placeholder: string;
  /** False if the ciphertext has only moved within a list. */
  readonly isNewValue: boolean;
}

/** A provider's setting that says who signs in, and not what is deployed. */
const SIGN_IN_SETTING = /:.*(clientId|secret|password|token|certificate|accessKey)/i;

/** What follows from the `secure:` values that differ from the baseline's, with every value masked. */
export async function changesOfSecrets(baseline: Properties, planned: PlannedStack): Promise<Change[]> {
  const substitutes = substitutesFor(secretsOf(baseline), secretsOf(planned.unredacted.config));
  const keyOf = ({ path }: Substitute): string => String(path[0]);
  const changes: Change[] = [];
  // One key at a time, so that the effect of one cannot hide that another has none.
  for (const key of sortedUnique(substitutes.map(keyOf)).filter((each) => !SIGN_IN_SETTING.test(each))) {
    const ofKey = substitutes.filter((substitute) => keyOf(substitute) === key);
    changes.push(...(await effectOf(ofKey, planned)));
  }
  return changes;
}

function secretsOf(config: Properties): Secret[] {
  const secrets: Secret[] = [];
  for (const [key, value] of Object.entries(config)) {
    mapSecureValues(value, ({ secure }, path) => secrets.push({ path, digest: secure }), [key]);
  }
  return secrets;
}

/**
 * A placeholder depends on its path, so a secret that has moved in a list takes the placeholder of its old position.
 * A new entry takes that of a position that the list has gained, so that it does not seem to replace an old one.
 */
function substitutesFor(before: Secret[], now: Secret[]): Substitute[] {
  const wasSecret = ({ path }: Secret): boolean => before.some((old) => isDeepStrictEqual(old.path, path));
  const isInSameList = (a: Secret, b: Secret): boolean => isDeepStrictEqual(withoutIndexes(a), withoutIndexes(b));
  const gained = new Set(now.filter((secret) => !wasSecret(secret)));

  const substitute = (secret: Secret): Substitute => {
    const { path, digest } = secret;
    const moved = before.find((old) => old.digest === digest && isInSameList(old, secret));
    if (moved) return { path, placeholder: secretPlaceholderFor(moved.path), isNewValue: false };
    const free = [...gained].find((other) => isInSameList(other, secret));
    if (!free) return { path, placeholder: otherSecretPlaceholderFor(path), isNewValue: true };
    gained.delete(free);
    return { path, placeholder: secretPlaceholderFor(free.path), isNewValue: false };
  };
  return now
    .filter((secret) => !before.some((old) => isDeepStrictEqual(old, secret)))
    .map(substitute)
    .filter(({ path, placeholder }) => placeholder !== secretPlaceholderFor(path));
}

function withoutIndexes({ path }: Secret): Path {
  return path.filter((step) => typeof step === "string");
}

async function effectOf(substitutes: Substitute[], planned: PlannedStack): Promise<Change[]> {
  const placeholderFor = (path: Path): string =>
    substitutes.find((each) => isDeepStrictEqual(each.path, path))?.placeholder ?? secretPlaceholderFor(path);
  const unclassified = ({ path }: Substitute): Change => unknownEffect(path, planned);
  let other: PlannedStack;
  try {
    other = await planStack(planned.input, { placeholderFor });
  } catch (error) {
    if (error instanceof InvalidInputError) return substitutes.map(unclassified);
    throw error;
  }

  const changes = compare(revealed(planned), revealed(other)).map(withMaskedValues);
  const isSeen = changes.length > 0 || !isDeepStrictEqual(planned.recording.outputs, other.recording.outputs);
  if (!isSeen) return substitutes.filter(({ isNewValue }) => isNewValue).map(unclassified);
  return other.maskPlaceholders(planned.maskPlaceholders(changes));
}

function revealed({ recording }: PlannedStack): Comparable[] {
  return recording.resources.map((resource) => ({ ...resource, inputs: revealSecrets(resource.inputs) }));
}

function unknownEffect(path: Path, { recording }: PlannedStack): Change {
  return {
    urn: recording.stackUrn,
    action: "update",
    path: formatPath(path),
    old: SECRET_MASK,
    new: SECRET_MASK,
    impact: "unclassified",
    reason: "This encrypted value has changed, and an offline plan cannot tell what the program does with it.",
    fix: "See what it changes with pulumi preview. Store a value that decides what is built as plain text.",
  };
}
