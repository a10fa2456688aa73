import { Field } from "./field";
import { kindOfManifest, kindOfType } from "./kinds";

/** A Pulumi resource or a Kubernetes manifest, as a rule sees it. */
export interface Resource {
  /** The URN of a Pulumi resource, or `Kind/namespace/name` for a manifest. */
  readonly id: string;
  /** The name in Pulumi, or `metadata.name` for a manifest. */
  readonly name: string;
  /** The kind that rules select it by, which is the same for a Pulumi resource and for its manifest. */
  readonly kind: string;
  /** The inputs of a Pulumi resource, or the whole manifest. */
  readonly props: Field;
  /** Pulumi's resource options. A manifest has none. */
  readonly options?: { readonly protect: boolean; readonly ignoreChanges: readonly string[] };
}

interface Declared {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly inputs: unknown;
  readonly protect: boolean;
  readonly ignoreChanges: readonly string[];
}

export function pulumiResource({ urn, type, name, inputs, protect, ignoreChanges }: Declared): Resource {
  return { id: urn, name, kind: kindOfType(type), props: new Field(inputs), options: { protect, ignoreChanges } };
}

/** Returns undefined for a value that is not a Kubernetes object. */
export function manifestResource(manifest: unknown): Resource | undefined {
  const props = new Field(manifest);
  const apiVersion = props.at("apiVersion").text();
  const kind = props.at("kind").text();
  if (apiVersion === undefined || kind === undefined) return undefined;
  const name = props.at("metadata.name").text() ?? "";
  const id = [kind, props.at("metadata.namespace").text(), name].filter(Boolean).join("/");
  return { id, name, kind: kindOfManifest(apiVersion, kind), props };
}

export function objectName({ props }: Resource): string | undefined {
  return props.at("metadata.name").text();
}

export function namespaceOf({ props }: Resource): string | undefined {
  return props.at("metadata.namespace").text();
}

/** `helm template` leaves namespaces out, so a missing namespace matches any other. */
export function mayShareNamespace(a: Resource, b: Resource): boolean {
  const first = namespaceOf(a);
  const second = namespaceOf(b);
  return first === undefined || second === undefined || first === second;
}

/** Whether Pulumi names the object, with a random suffix. In a preview the provider has already done so. */
export function isAutoNamed({ props }: Resource): boolean {
  return props.at("metadata.name").isAbsent || props.at("metadata.annotations").member("pulumi.com/autonamed").isOn;
}

/** Whether one of this package's components declares the resource, and so has checked its arguments. */
export function isDeclaredByComponent({ id }: Resource): boolean {
  return id.includes("azure-slurm:index:");
}
