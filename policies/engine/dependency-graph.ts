/** The ids of the resources that one resource depends on. */
export interface Needs {
  /** The ids of the resource's parent and dependencies. */
  readonly all: readonly string[];
  /** For each input, the ids of the resources whose outputs it uses. */
  readonly byInput?: Readonly<Record<string, readonly string[]>>;
}

export type Prerequisites = ReadonlyMap<string, Needs>;

/** A search for a transitive dependency. It keeps its answers, so that repeating it visits each resource once. */
export interface Search {
  readonly isTarget: (id: string) => boolean;
  /** No target is shallower than this, so no shallower resource can lead to one. */
  readonly minDepth: number;
  readonly answers: Map<string, boolean>;
}

/** The order in which Pulumi creates a stack's resources, by their ids. It never recurses: a chain may be long. */
export class DependencyGraph {
  private readonly dependencies = new Map<string, readonly string[]>();
  private readonly dependents = new Map<string, string[]>();
  private readonly depths = new Map<string, number>();

  constructor(prerequisites: Prerequisites) {
    for (const id of prerequisites.keys()) this.dependents.set(id, []);
    for (const [id, { all }] of prerequisites) {
      const dependencies = [...new Set(all)].filter((other) => prerequisites.has(other));
      this.dependencies.set(id, dependencies);
      for (const dependency of dependencies) this.dependents.get(dependency)?.push(id);
    }
    this.measureDepths();
  }

  dependenciesOf(id: string): readonly string[] {
    return this.dependencies.get(id) ?? [];
  }

  dependentsOf(id: string): readonly string[] {
    return this.dependents.get(id) ?? [];
  }

  /** The length of the longest chain of dependencies below a resource. It waits only for shallower resources. */
  depthOf(id: string): number {
    return this.depths.get(id) ?? Infinity;
  }

  /** Whether a resource depends on one of the search's targets, directly or not. */
  reaches(start: string, { isTarget, minDepth, answers }: Search): boolean {
    const path: { id: string; unvisited: string[] }[] = [];
    const enter = (id: string): void => {
      answers.set(id, false);
      path.push({ id, unvisited: [...this.dependenciesOf(id)] });
    };
    if (!answers.has(start)) enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const next = step.unvisited.pop();
      if (next === undefined) path.pop();
      else if (isTarget(next) || answers.get(next)) for (const { id } of path.splice(0)) answers.set(id, true);
      else if (!answers.has(next) && this.depthOf(next) > minDepth) enter(next);
    }
    return answers.get(start) ?? false;
  }

  private measureDepths(): void {
    const pending = new Map([...this.dependencies].map(([id, { length }]) => [id, length]));
    for (const [id, count] of pending) if (count === 0) this.depths.set(id, 0);
    // Resources enter the map in order of depth, so the last dependency of each to be visited is its deepest.
    for (const [id, depth] of this.depths) {
      for (const dependent of this.dependentsOf(id)) {
        const count = (pending.get(dependent) ?? 0) - 1;
        pending.set(dependent, count);
        if (count === 0) this.depths.set(dependent, depth + 1);
      }
    }
  }
}

/** The ids that repeated steps lead to. */
export function reachableFrom(start: string, step: (id: string) => readonly string[]): string[] {
  const ids = new Set(step(start));
  for (const id of ids) for (const next of step(id)) ids.add(next);
  return [...ids];
}
