// Numbers and lists as a message writes them.

export const MAX_LISTED = 10;

export function figure(number: number): string {
  return number.toLocaleString("en-US");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** Such as `a, b and c`, or `a, b and 38 more`. */
export function listed(items: readonly string[], max = MAX_LISTED): string {
  const shown = items.length > max ? [...items.slice(0, max - 1), `${figure(items.length - max + 1)} more`] : items;
  return [shown.slice(0, -1).join(", "), ...shown.slice(-1)].filter(Boolean).join(" and ");
}
