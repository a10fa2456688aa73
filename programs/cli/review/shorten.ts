import { counted, figure } from "../../../components/util/prose";
import { Importance, paragraphs, type Block } from "./document";

const LEAST_IMPORTANT_FIRST = Object.values(Importance).filter((value) => typeof value === "number");
/** No page has room for a longer block, so the search for a limit ends here. */
const MAX_LIMIT = 4096;

/** Cuts the least important blocks first, and no further than is needed. */
export function shortenToFit(blocks: readonly Block[], fits: (blocks: readonly Block[]) => boolean): Block[] {
  const cut = (level: Importance, limit: number): Block[] =>
    shorten(blocks, (importance) => (importance === level ? limit : importance < level ? 0 : MAX_LIMIT));
  const level = LEAST_IMPORTANT_FIRST.find((candidate) => fits(cut(candidate, 0))) ?? Importance.Blocking;
  let limit = 0;
  for (let step = MAX_LIMIT / 2; step >= 1; step /= 2) {
    if (fits(cut(level, limit + step))) limit += step;
  }
  return cut(level, limit);
}

/** Keeps so many entries, rows or lines of each block, and says in place how many are left out. */
export function shorten(blocks: readonly Block[], limitOf: (importance: Importance) => number): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.kind === "fold") return [{ ...block, blocks: shorten(block.blocks, limitOf) }];
    if (!("importance" in block)) return [block];
    const limit = limitOf(block.importance);
    const rest = (all: readonly unknown[]): string[] =>
      all.length > limit ? [`(${figure(all.length - limit)} not shown)`] : [];
    switch (block.kind) {
      case "list": {
        const kept = block.entries
          .slice(0, limit)
          .map((entry) => ({ ...entry, details: shorten(entry.details ?? [], limitOf) }));
        return [{ ...block, entries: [...kept, ...rest(block.entries).map((text) => ({ text }))] }];
      }
      case "series":
        return [{ ...block, items: [...block.items.slice(0, limit), ...rest(block.items)] }];
      case "table":
        return [{ ...block, rows: block.rows.slice(0, limit) }, ...paragraphs(...rest(block.rows))];
      case "code":
        if (block.lines.length <= limit) return [block];
        // Part of a diff is still of use, and part of a waiver or a diagram is not.
        return block.language === "diff" && limit > 0
          ? [{ ...block, lines: [...block.lines.slice(0, limit), ...rest(block.lines)] }]
          : paragraphs(`(${counted(block.lines.length, "line")} not shown)`);
    }
  });
}
