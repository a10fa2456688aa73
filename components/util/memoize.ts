/** A comparison of two plans with the most users has about half as many texts, and reads each several times. */
const MAX_ENTRIES = 250_000;

/** Remembers the results of a pure function of a text. The memory is bounded, since it lasts as long as the process. */
export function memoize<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as T;
    if (results.size === MAX_ENTRIES) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
