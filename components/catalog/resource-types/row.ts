export type Impact = "safe" | "interrupts" | "loses-data" | "refused" | "unclassified";

/** The node sets to drain. `node-set` is the one that the changed NodeSet or node pool belongs to. */
export type DrainScope = "node-set" | "gpu-node-sets" | "all-node-sets";

/** What a change does to a running cluster, in the words that a pull request shows. */
export interface Consequence {
  readonly impact: Impact;
  readonly reason: string;
  /** What to do about it. Empty for a safe change. */
  readonly fix: string;
  /** Set if the change only ends jobs, so that it is harmless once these node sets are drained. */
  readonly drain?: DrainScope;
}

/** Tells one change of a field from another, such as growing from shrinking. */
export type Condition = (old: unknown, next: unknown) => boolean;

/** What changing some of a resource's fields does. */
export interface FieldChange extends Consequence {
  /** Pulumi property paths, in which `*` matches any one step. A path covers everything under it. */
  readonly paths: readonly string[];
  readonly when?: Condition;
}

/** What deleting a resource does when the input at `path` passes a test. */
export interface DeletionCase extends Consequence {
  readonly path: string;
  readonly when: (value: unknown) => boolean;
}

/** One row of the table of resource types. */
export interface ResourceType {
  /** The Pulumi type token. The row also applies to the type's other API versions. */
  readonly token: string;
  /** What deleting or replacing a resource loses. Even a safe deletion needs its reason. */
  readonly onDelete: Consequence;
  /** Exceptions to `onDelete`. The first match decides. */
  readonly deletionCases?: readonly DeletionCase[];
  /** Whether the rule `data-protected` expects the `protect` option. Default: true if deleting loses data. */
  readonly needsProtection?: boolean;
  /** The property paths whose change replaces a resource. Default: a Kubernetes object's name and namespace. */
  readonly replaceOnChanges?: readonly string[];
  /** The first match decides. A field that has none is updated in place, which is safe. */
  readonly fields?: readonly FieldChange[];
  /** Keeps a type that no rule reads out of the policies' public `Kind`. */
  readonly internal?: true;
}

export interface AzureResourceType extends ResourceType {
  readonly token: `azure-native:${string}:${string}`;
  /** The Azure resource ID, with input names in braces. The last of them is the resource's name. */
  readonly idTemplate: string;
  /** The resource providers to register in the subscription, apart from those that Azure always registers. */
  readonly resourceProviders: readonly string[];
  readonly replaceOnChanges: readonly string[];
}

export type Rows = Readonly<Record<string, ResourceType>>;
export type AzureRows = Readonly<Record<string, AzureResourceType>>;
