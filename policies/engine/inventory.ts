import { cached, groupBy, own } from "../../components/util/collections";
import { DependencyGraph, reachableFrom, type Prerequisites, type Search } from "./dependency-graph";
import { namespaceOf, objectName, type Resource } from "./resource";

export type { Prerequisites } from "./dependency-graph";

type KeyOf = (resource: Resource) => string | undefined;
type Index = Map<string | undefined, Resource[]>;
type Predicate = (resource: Resource) => boolean;

function namespacedName(resource: Resource): string {
  return JSON.stringify([namespaceOf(resource), objectName(resource)]);
}

function namespaceOrNone(resource: Resource): string {
  return namespaceOf(resource) ?? "";
}

/**
 * The resources that are checked together. A stack-level rule runs once for each resource. To keep its time linear, use
 * the indexed lookups, such as `where`, and read `all` or `resources` only inside `once`.
 */
export class Inventory {
  private readonly byKind: Index;
  private readonly byId: Map<string, Resource>;
  private builtGraph?: DependencyGraph;
  private readonly indexes = new Map<KeyOf, Map<string, Index>>();
  private readonly searches = new Map<Resource | Predicate, Search>();
  private readonly computed = new Map<unknown, unknown>();

  /** Prerequisites are given for a whole Pulumi stack, and not for manifests, which may be only part of a cluster. */
  constructor(
    /** Every resource that is checked, of any kind. */
    readonly resources: readonly Resource[],
    private readonly prerequisites?: Prerequisites,
  ) {
    this.byKind = groupBy(resources, ({ kind }) => kind);
    this.byId = new Map(resources.map((resource) => [resource.id, resource]));
  }

  /** Whether these are all the resources of a Pulumi stack, as opposed to a set of manifests. */
  get isWholeStack(): boolean {
    return this.prerequisites !== undefined;
  }

  /** The resources of any of these kinds, in a new list. */
  all(...kinds: string[]): Resource[] {
    return kinds.flatMap((kind) => this.byKind.get(kind) ?? []);
  }

  /** The number of resources of any of these kinds. */
  count(...kinds: string[]): number {
    return kinds.reduce((sum, kind) => sum + (this.byKind.get(kind)?.length ?? 0), 0);
  }

  /**
   * The result of a function of the whole inventory, such as an index of your own. Pass the same function each time:
   * its result is cached.
   */
  once<T>(compute: (inventory: Inventory) => T): T {
    return cached(this.computed, compute, () => compute(this)) as T;
  }

  /** The resources of a kind whose `keyOf` equals the key. Pass the same function each time: its index is cached. */
  where(kind: string, keyOf: KeyOf, key: string | undefined): readonly Resource[] {
    if (key === undefined) return [];
    const byKind = cached(this.indexes, keyOf, () => new Map<string, Index>());
    return cached(byKind, kind, () => groupBy(this.all(kind), keyOf)).get(key) ?? [];
  }

  /** The Kubernetes object that the object `from` refers to by name. A missing namespace matches any other. */
  referredTo(from: Resource, kind: string, name: string | undefined): Resource | undefined {
    return this.named(kind, name, namespaceOf(from));
  }

  /** The Kubernetes object with a name in a namespace. A missing namespace, on either side, matches any other. */
  named(kind: string, name: string | undefined, namespace: string | undefined): Resource | undefined {
    if (name === undefined || namespace === undefined) return this.where(kind, objectName, name)[0];
    const [exact] = this.where(kind, namespacedName, JSON.stringify([namespace, name]));
    return exact ?? this.where(kind, namespacedName, JSON.stringify([undefined, name]))[0];
  }

  /** The Kubernetes objects of a kind that may be in the same namespace as `other`, in a new list. */
  beside(other: Resource, kind: string): Resource[] {
    const namespace = namespaceOf(other);
    if (namespace === undefined) return this.all(kind);
    return [...new Set([namespace, ""])].flatMap((key) => this.where(kind, namespaceOrNone, key));
  }

  /** Whether `resource` depends directly on `other`, through an input or an option. */
  dependsOn(resource: Resource, other: Resource): boolean {
    return this.prerequisites?.get(resource.id)?.all.includes(other.id) ?? false;
  }

  /** The resources of a kind that `resource` depends on directly. */
  dependenciesOf(resource: Resource, kind: string): Resource[] {
    return this.withIds(this.graph.dependenciesOf(resource.id), kind);
  }

  /** The resources of a kind that depend directly on `resource`. */
  dependentsOf(resource: Resource, kind: string): Resource[] {
    return this.withIds(this.graph.dependentsOf(resource.id), kind);
  }

  /** Whether the named input of `resource` comes from an output of `other`. */
  takesFrom(resource: Resource, input: string, other: Resource): boolean {
    return this.sourcesOf(resource, input).some(({ id }) => id === other.id);
  }

  /** The resources, of one kind or of any, that the named input of `resource` comes from. */
  sourcesOf(resource: Resource, input: string, kind?: string): Resource[] {
    return this.withIds(own(this.prerequisites?.get(resource.id)?.byInput, input) ?? [], kind);
  }

  /** Whether Pulumi finishes `other` before it starts on `resource`. */
  waitsFor(resource: Resource, other: Resource): boolean {
    const search = cached(this.searches, other, () => ({
      isTarget: (id: string) => id === other.id,
      minDepth: Math.min(this.graph.depthOf(other.id), Number.MAX_SAFE_INTEGER),
      answers: new Map<string, boolean>(),
    }));
    return this.graph.reaches(resource.id, search);
  }

  /** Whether Pulumi finishes any matching resource before it starts on `resource`. Pass the same function each time. */
  waitsForAny(resource: Resource, matches: Predicate): boolean {
    const search = cached(this.searches, matches, () => ({
      isTarget: (id: string) => this.withIds([id]).some(matches),
      minDepth: 0,
      answers: new Map<string, boolean>(),
    }));
    return this.graph.reaches(resource.id, search);
  }

  /** The resources of a kind that Pulumi finishes before it starts on `resource`. */
  before(resource: Resource, kind: string): Resource[] {
    const ids = reachableFrom(resource.id, (id) => this.graph.dependenciesOf(id));
    return this.withIds(ids, kind);
  }

  /** The resources of a kind that Pulumi starts on only when it has finished `resource`. */
  after(resource: Resource, kind: string): Resource[] {
    const ids = reachableFrom(resource.id, (id) => this.graph.dependentsOf(id));
    return this.withIds(ids, kind);
  }

  /** Sorts resources so that none waits for a later one. */
  inCreationOrder(resources: readonly Resource[]): Resource[] {
    return resources
      .map((resource) => ({ resource, depth: this.graph.depthOf(resource.id) }))
      .sort((a, b) => a.depth - b.depth)
      .map(({ resource }) => resource);
  }

  /** It is built on first use, because most rules never ask about dependencies. */
  private get graph(): DependencyGraph {
    return (this.builtGraph ??= new DependencyGraph(this.prerequisites ?? new Map()));
  }

  private withIds(ids: readonly string[], kind?: string): Resource[] {
    const found = ids.flatMap((id) => this.byId.get(id) ?? []);
    return kind === undefined ? found : found.filter((resource) => resource.kind === kind);
  }
}
