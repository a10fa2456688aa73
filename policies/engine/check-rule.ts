import { formatPath } from "../../components/util/paths";
import { Inventory } from "./inventory";
import { manifestResource, pulumiResource, type Resource } from "./resource";
import { resourcesFor, violationsOf, type Rule } from "./rule";
import { mistakeIn } from "./rule-mistake";

/** A Pulumi resource for a test of a rule. */
export interface TestResource {
  /** The type token, such as `azure-native:storage:StorageAccount`. */
  readonly type: string;
  /** The resource's name in Pulumi. Default: `test`. */
  readonly name?: string;
  /** The resource's inputs. Use `UNKNOWN` for a value that a preview does not know. Default: none. */
  readonly inputs?: Readonly<Record<string, unknown>>;
  /** Whether the resource has the `protect` option. Default: false. */
  readonly protect?: boolean;
  /** The resource's `ignoreChanges` option. Default: none. */
  readonly ignoreChanges?: readonly string[];
  /** The names of the test's other resources that this one depends on. Default: none. */
  readonly dependsOn?: readonly string[];
}

/** A Kubernetes object for a test of a rule, as `azure-slurm lint` would read it. */
export interface TestManifest {
  /** The API group and version, such as `apps/v1`. */
  readonly apiVersion: string;
  /** The kind, such as `Deployment`. */
  readonly kind: string;
  /** Any other field of the manifest, such as `metadata` or `spec`. */
  readonly [field: string]: unknown;
}

/** A violation that `checkRule` found. */
export interface TestViolation {
  /** The name of the resource that violates the rule. */
  readonly resource: string;
  /** The dotted path of the field, such as `tags.owner`. */
  readonly path: string;
  /** What is wrong, without the rule's fix. */
  readonly message: string;
}

/**
 * Applies one rule to some resources, for a unit test. Pulumi resources count as a whole stack, as in `plan`; if there
 * is a manifest among them, they count as only part of a cluster, as in `lint`. It throws if the rule applies to none
 * of them, so that a test with a misspelt type cannot pass by finding nothing.
 */
export function checkRule(rule: Rule, ...resources: readonly (TestResource | TestManifest)[]): TestViolation[] {
  const mistake = mistakeIn(rule);
  if (mistake) throw new Error(`The rule "${rule.id}" cannot run. ${mistake}`);
  const inventory = inventoryOf(resources);
  const checked = resourcesFor(rule, inventory);
  if (checked.length === 0) {
    const given = inventory.resources.map(({ kind }) => kind).join(", ") || "nothing";
    throw new Error(`The rule "${rule.id}" checks ${rule.kinds.join(", ")}, but the test gives it ${given}.`);
  }
  return checked.flatMap((resource) =>
    violationsOf(rule, resource, inventory).map(({ path, message }) => ({
      resource: resource.name,
      path: formatPath(path),
      message,
    })),
  );
}

function inventoryOf(resources: readonly (TestResource | TestManifest)[]): Inventory {
  const read = resources.map(asResource);
  if (!resources.every(isPulumiResource)) return new Inventory(read);
  const idsOf = (name: string): string[] => {
    const named = read.filter((resource) => resource.name === name);
    if (named.length === 0) throw new Error(`dependsOn names "${name}", but no resource of the test has that name.`);
    return named.map(({ id }) => id);
  };
  return new Inventory(
    read,
    new Map(resources.map((resource) => [urnOf(resource), { all: resource.dependsOn?.flatMap(idsOf) ?? [] }])),
  );
}

function isPulumiResource(resource: TestResource | TestManifest): resource is TestResource {
  return !("apiVersion" in resource) && typeof resource.type === "string";
}

function urnOf({ type, name = "test" }: TestResource): string {
  return `urn:pulumi:test::test::${type}::${name}`;
}

function asResource(resource: TestResource | TestManifest): Resource {
  if (isPulumiResource(resource)) {
    const { type, name = "test", inputs = {}, protect = false, ignoreChanges = [] } = resource;
    return pulumiResource({ urn: urnOf(resource), type, name, inputs, protect, ignoreChanges });
  }
  const manifest = manifestResource(resource);
  if (!manifest) throw new Error("A resource of a test needs a `type`, or else an `apiVersion` and a `kind`.");
  return manifest;
}
