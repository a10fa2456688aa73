import { own } from "../../components/util/collections";
import { mayShareNamespace, objectName, type Resource } from "./resource";

/** The ids of the resources that one resource depends on. */
export interface Needs {
  /** The ids of the resource's parent and dependencies. */
  readonly all: readonly string[];
  /** For each input, the ids of the resources whose outputs it uses. */
  readonly byInput?: Readonly<Record<string, readonly string[]>>;
}

export type Prerequisites = ReadonlyMap<string, Needs>;

type KeyOf = (resource: Resource) => string | undefined;

/** The resources that are checked together. Every lookup is indexed, so a rule takes linear time. */
export class Inventory {
  private readonly byKind: Map<string | undefined, Resource[]>;
  private readonly indexes = new Map<KeyOf, Map<string, Map<string | undefined, Resource[]>>>();
  private readonly awaited = new Map<string, Set<string>>();

  /** Prerequisites are given for a whole Pulumi stack, and not for manifests, which may be only part of a cluster. */
  constructor(
    readonly resources: readonly Resource[],
    private readonly prerequisites?: Prerequisites,
  ) {
    this.byKind = groupBy(resources, ({ kind }) => kind);
  }

  /** Whether these are all the resources of a Pulumi stack, as opposed to a set of manifests. */
  get isWholeStack(): boolean {
    return this.prerequisites !== undefined;
  }

  /** The resources of any of these kinds. */
  all(...kinds: string[]): Resource[] {
    return kinds.flatMap((kind) => this.byKind.get(kind) ?? []);
  }

  /** The resources of a kind whose `keyOf` equals the key. Pass the same function each time: its index is cached. */
  where(kind: string, keyOf: KeyOf, key: string | undefined): readonly Resource[] {
    if (key === undefined) return [];
    const byKind = this.indexes.get(keyOf) ?? new Map<string, Map<string | undefined, Resource[]>>();
    const index = byKind.get(kind) ?? groupBy(this.all(kind), keyOf);
    this.indexes.set(keyOf, byKind.set(kind, index));
    return index.get(key) ?? [];
  }

  /** The Kubernetes object that another one refers to by name. */
  referredTo(from: Resource, kind: string, name: string | undefined): Resource | undefined {
    return this.where(kind, objectName, name).find((other) => mayShareNamespace(from, other));
  }

  /** Whether the resource depends directly on the other, through an input or an option. */
  dependsOn(resource: Resource, other: Resource): boolean {
    return this.prerequisites?.get(resource.id)?.all.includes(other.id) ?? false;
  }

  /** Whether one of the resource's inputs comes from the other. */
  takesFrom(resource: Resource, input: string, other: Resource): boolean {
    return own(this.prerequisites?.get(resource.id)?.byInput, input)?.includes(other.id) ?? false;
  }

  /** Whether Pulumi finishes the other before it starts on the resource. */
  waitsFor(resource: Resource, other: Resource): boolean {
    const awaited = this.awaited.get(resource.id) ?? this.transitiveDependencies(resource);
    this.awaited.set(resource.id, awaited);
    return awaited.has(other.id);
  }

  private transitiveDependencies(resource: Resource): Set<string> {
    const ids = new Set(this.prerequisites?.get(resource.id)?.all);
    for (const id of ids) for (const next of this.prerequisites?.get(id)?.all ?? []) ids.add(next);
    return ids;
  }
}

function groupBy(resources: readonly Resource[], keyOf: KeyOf): Map<string | undefined, Resource[]> {
  const groups = new Map<string | undefined, Resource[]>();
  for (const resource of resources) {
    const key = keyOf(resource);
    const group = groups.get(key);
    if (group) group.push(resource);
    else groups.set(key, [resource]);
  }
  return groups;
}
