import type { Path } from "../../util/paths";

export type Impact = "safe" | "interrupts" | "loses-data" | "refused" | "unclassified";

/**
 * The node sets to drain. `node-set` is the one that the changed NodeSet or node pool belongs to. `login` is all of
 * them too, since a session may hold an interactive job on any.
 */
export type DrainScope = "node-set" | "gpu-node-sets" | "all-node-sets" | "login";

/** What a change does to a running cluster, in the words that a pull request shows. */
export interface Consequence {
  readonly impact: Impact;
  readonly reason: string;
  /** What to do about it. Empty for a safe change. */
  readonly fix: string;
  /** Set if the change only ends jobs or sessions, so that it is harmless once these node sets are drained. */
  readonly drain?: DrainScope;
}

/** A resource of a plan. A saved plan's inputs may hold anything. */
export interface Declared {
  readonly type: string;
  readonly inputs: unknown;
}

/** The resources that are deployed, and those that would be. */
export interface Plans {
  readonly before: readonly Declared[];
  readonly after: readonly Declared[];
}

/** What a condition may read besides the changed value. */
export interface Context {
  /** The resource's inputs before and after the change. One of them is undefined if it is created or deleted. */
  readonly before: unknown;
  readonly after: unknown;
  /** The changed input. Empty if the resource is created or deleted. */
  readonly path: Path;
  /** Whether one of this package's components declares the resource, so that its purpose is known. */
  readonly isOurs: boolean;
  readonly plans: Plans;
}

/** Tells one change of a field from another, such as growing from shrinking. */
export type Condition = (old: unknown, next: unknown, context: Context) => boolean;

/** What changing some of a resource's fields does. */
export interface FieldChange extends Consequence {
  /** Pulumi property paths, in which `*` matches any one step. A path covers everything under it. */
  readonly paths: readonly string[];
  readonly when?: Condition;
}

/** What creating or deleting a resource does if it passes a test. */
export interface Case extends Consequence {
  readonly when: (inputs: unknown, context: Context) => boolean;
}

/** One row of the table of resource types. */
export interface ResourceType {
  /** The Pulumi type token. The row also applies to the type's other API versions. */
  readonly token: string;
  /** Creating a resource is safe, except in these cases. The first match decides. */
  readonly creationCases?: readonly Case[];
  /** What deleting or replacing a resource loses. Even a safe deletion needs its reason. */
  readonly onDelete: Consequence;
  /** Exceptions to `onDelete`. The first match decides. */
  readonly deletionCases?: readonly Case[];
  /** What a replacement does that loses no data, if that differs from a deletion. */
  readonly onReplace?: Consequence;
  /** Whether the rule `data-protected` expects the `protect` option. Default: true if deleting loses data. */
  readonly needsProtection?: boolean;
  /** Set if deleting a resource takes others with it that no plan shows. No advice then lifts its protection. */
  readonly holdsOthers?: true;
  /** The property paths whose change replaces a resource. Default: a Kubernetes object's name and namespace. */
  readonly replaceOnChanges?: readonly string[];
  /** The first match decides. */
  readonly fields?: readonly FieldChange[];
  /** What changing any other field does: `UNKNOWN_FIELD`, unless one answer is true of them all. */
  readonly otherFields: Consequence;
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
