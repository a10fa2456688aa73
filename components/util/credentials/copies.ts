import type { Span } from "./span";

/** A shorter credential could be any word or number, and masking those would garble a report. */
const SHORTEST = 7;
/** Such as `postgres` or `changeme`, which is also the name of other things. */
const COMMON_WORD = /^[A-Za-z][a-z]{0,11}$/;

/** Returns a function that finds these credentials wherever else they stand, also when encoded. */
export function copyFinder(credentials: readonly string[]): (text: string) => Pick<Span, "start" | "end">[] {
  const distinctive = credentials
    .map((credential) => credential.trim())
    .filter((credential) => credential.length >= SHORTEST && !COMMON_WORD.test(credential));
  const copies = new Set(distinctive.flatMap(encodingsOf));
  // With this index, a text is read once, however many credentials there are.
  const lengthsByPrefix = new Map<string, Set<number>>();
  for (const copy of copies) {
    const prefix = copy.slice(0, SHORTEST);
    lengthsByPrefix.set(prefix, (lengthsByPrefix.get(prefix) ?? new Set<number>()).add(copy.length));
  }
  return (text) => {
    const spans: Pick<Span, "start" | "end">[] = [];
    for (let start = 0; copies.size > 0 && start + SHORTEST <= text.length; start++) {
      const lengths = lengthsByPrefix.get(text.slice(start, start + SHORTEST));
      if (!lengths) continue;
      const found = [...lengths].filter((length) => copies.has(text.slice(start, start + length)));
      if (found.length === 0) continue;
      const end = start + Math.max(...found);
      spans.push({ start, end });
      start = end - 1;
    }
    return spans;
  };
}

function encodingsOf(credential: string): string[] {
  const bytes = Buffer.from(credential);
  const inJson = JSON.stringify(credential).slice(1, -1);
  return [credential, inJson, encodeURIComponent(bytes.toString()), bytes.toString("base64")];
}
