import MarkdownIt from "markdown-it";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cached } from "../../components/util/collections";
import { anchorOf } from "../../programs/generate/markdown";
import { ROOT } from "./files";

const parsed = new Map();

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

export const tokensOf = (page) => cached(parsed, page, () => new MarkdownIt().parse(read(page), {}));

export const codeBlocksIn = (page, language) =>
  tokensOf(page).filter(({ type, info }) => type === "fence" && info === language);

/** The first code block of a page that contains a text. */
export function codeBlockOf(page, text) {
  const block = tokensOf(page).find(({ type, content }) => type === "fence" && content.includes(text));
  assert.ok(block, `No code block of ${page} contains "${text}".`);
  return block.content;
}

/** A page's relative links and images. Each target is a path in the repository, without a final slash. */
export function linksIn(page) {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((href) => !href.startsWith("https://"))
    .map((href) => {
      const [file, anchor] = href.split("#");
      return { page, target: file ? join(dirname(page), file).replace(/\/$/, "") : page, anchor };
    });
}

export function headingsOf(page) {
  return tokensOf(page)
    .filter((_, index, all) => all[index - 1]?.type === "heading_open")
    .map(({ content }) => content);
}

export const anchorsOf = (page) => headingsOf(page).map(anchorOf);
