const MOST_NAMED = 5;

/** Such as `1 node` or `4 nodes`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as `a, b and c`, or `a, b, c, d, e and 35 more`. */
export function named(names: readonly string[], most = MOST_NAMED): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join() : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
