// Finds which edit causes which change, by planning again with keys set back to the baseline's values.
import { idOf, type Change } from "../../offline/changes/change";

/** Each key costs a run of the program. */
export const MAX_TRACED_KEYS = 6;

export interface Cause {
  /** The edited top-level keys that the change follows from. There are none if it follows from the program alone. */
  readonly keys: readonly string[];
  /** Whether the program may have changed, and caused it instead. */
  readonly orProgram?: boolean;
}

/** The cause of each change, by its `idOf`. */
export type Attribution = ReadonlyMap<string, Cause>;

/** The changes that remain when these keys are set back, or undefined if that stack cannot be planned. */
export type ChangesWithout = (keys: readonly string[]) => Promise<readonly Change[] | undefined>;

export async function attribute(
  changes: readonly Change[],
  keys: readonly string[],
  changesWithout: ChangesWithout,
): Promise<Attribution> {
  const causes = new Map<string, Cause>();
  const unexplained = (): Change[] => changes.filter((change) => !causes.has(idOf(change)));
  const explain = (causeOf: (change: Change) => Cause | undefined): void => {
    for (const change of unexplained()) {
      const cause = causeOf(change);
      if (cause) causes.set(idOf(change), cause);
    }
  };
  const remaining = remembering(changes, changesWithout);

  // A change needs each key without which it goes away.
  const traced = keys.length > MAX_TRACED_KEYS || changes.length === 0 ? [] : keys;
  const trials = await Promise.all(traced.map(async (key) => ({ key, remains: await remaining([key]) })));
  explain((change) => {
    const needed = trials.filter(({ remains }) => remains && !remains(change)).map(({ key }) => key);
    return needed.length > 0 ? { keys: needed } : undefined;
  });
  if (unexplained().length === 0) return causes;

  const remainsWithoutEdits = await remaining(keys);
  if (!remainsWithoutEdits) {
    explain(() => ({ keys, orProgram: true }));
    return causes;
  }
  explain((change) => (remainsWithoutEdits(change) ? { keys: [] } : undefined));

  // A key that others refer to, as partitions do to a new node set, cannot be set back. It can be applied alone.
  for (const { key } of trials.filter(({ remains }) => !remains)) {
    const remains = await remaining(keys.filter((other) => other !== key));
    explain((change) => (remains?.(change) ? { keys: [key] } : undefined));
  }
  explain(() => ({ keys }));
  return causes;
}

type Remains = (change: Change) => boolean;

/** Plans each set of keys once. A change remains only if it also has the same values. */
function remembering(
  changes: readonly Change[],
  changesWithout: ChangesWithout,
): (keys: readonly string[]) => Promise<Remains | undefined> {
  const withValues = (change: Change): string => idOf(change) + JSON.stringify([change.old, change.new]);
  const plans = new Map<string, ReturnType<ChangesWithout>>([["[]", Promise.resolve(changes)]]);
  return async (keys) => {
    const plan = plans.get(JSON.stringify(keys)) ?? changesWithout(keys);
    plans.set(JSON.stringify(keys), plan);
    const found = await plan;
    const ids = new Set(found?.map(withValues));
    return found && ((change) => ids.has(withValues(change)));
  };
}
