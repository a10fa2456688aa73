import { printable } from "../../../components/util/text";
import type { Report } from "../report";
import { review } from "../review";
import type { Attribution } from "../review/attribution";
import { paragraphs, type Block, type Code, type Entry, type Table } from "../review/document";
import { shortenToFit } from "../review/shorten";
import { clipped } from "../review/values";
import { checkedLine, verdict } from "../review/verdict";

/** GitHub refuses a comment of more than 65,536 characters. The rest is left for what a workflow adds. */
const MAX_BYTES = 65_000;
/** No message is this long unless it repeats a user's text. */
const LONGEST_TEXT = 4_000;
/** What is kept of a longer one. Escaping can make it eight times as long. */
const CLIPPED_TEXT = LONGEST_TEXT / 8;
const SHORTENED = "This report was shortened to fit a comment on GitHub. Use --format json to see everything.";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function renderMarkdown(report: Report, attribution?: Attribution): string {
  const page = (blocks: readonly Block[], note?: string): string =>
    `## ${verdict(report)}\n\n${write([...paragraphs(note, checkedLine(report)), ...blocks])}\n`;
  const fits = (text: string): boolean => Buffer.byteLength(text) <= MAX_BYTES;
  const blocks = review(report, attribution);
  const whole = page(blocks);
  if (fits(whole)) return whole;
  const shortened = shortenToFit(blocks, (candidate) => fits(page(candidate, SHORTENED)));
  return page(shortened, SHORTENED);
}

function write(blocks: readonly Block[]): string {
  return blocks.map(writeBlock).join("\n\n");
}

function writeBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `### ${block.text}`;
    case "paragraph":
      return inline(block.text);
    case "list":
      return block.entries.map(entry).join("\n");
    case "series":
      return block.items.map(inline).join(", ");
    case "table":
      return table(block);
    case "code":
      return fence(block);
    case "fold":
      return `<details><summary>${block.summary}</summary>\n\n${write(block.blocks)}\n\n</details>`;
  }
}

function entry({ text, isHeadline, details = [] }: Entry): string {
  const line = isHeadline ? `- **${inline(text)}**` : `- ${inline(text)}`;
  return details.length === 0 ? line : `${line}\n\n${write(details).replace(/^(?=.)/gm, "  ")}\n`;
}

function table({ head, wordColumns, rows }: Table): string {
  const rule = head.map((_, column) => (column < wordColumns ? "---" : "--:"));
  return [head, rule, ...rows.map((row) => row.map(inline))].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Only a line of backticks alone ends a fence. Every line here begins with a sign, a quote, a bracket or a keyword. */
function fence({ language, lines }: Code): string {
  return [`\`\`\`${language}`, ...lines.map(printable), "```"].join("\n");
}

function inline(text: string): string {
  const whole = text.length <= LONGEST_TEXT ? escape(text) : text;
  return whole.length <= LONGEST_TEXT ? whole : escape(clipped(text, CLIPPED_TEXT));
}

/** Users' text stays text: no markup, no list, no HTML, no link, and no mention that notifies somebody. */
function escape(text: string): string {
  return printable(text)
    .trim()
    .replace(/[\\`*_~[\]|$!#]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? "")
    .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, "$&&#8203;");
}
