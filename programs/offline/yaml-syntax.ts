// Words a YAML syntax error by its cause. The library reports where parsing broke down, which is often a line later.
import type { LineCounter, YAMLError } from "yaml";
import { CURLY_QUOTES, invisibleCharacterIn, MISSING_SPACE } from "../platform/typography";

/** A message about a place in the text. */
export interface Problem {
  readonly offset: number;
  readonly message: string;
}

/** What a line may have wrong, given that YAML fails at it or next to it. */
const SLIPS: readonly [pattern: RegExp, message: string][] = [
  [/^\s*(```|~~~)/, "This is a Markdown code fence, which is not part of the YAML. Remove the line."],
  [/^(<{7}|={7}|>{7})/, "This is the marker of a git merge conflict. Resolve the conflict."],
  [/(?<=^ *(?:- *)?)\t/, "Tabs cannot indent YAML. Use spaces."],
  [/[“”„‘]/, CURLY_QUOTES],
  [/(?<=^ *)[–—•](?= )/, "A list item starts with a hyphen (-), and not with a typographic dash or a bullet."],
  [/^ *(?:- )?[\w.-]+:(?!.*:(?:\s|$))\S/, MISSING_SPACE],
  [/(?<=: )(?:[@`%]|\*[\s/])/, "A value cannot start with this character. Quote it."],
];

/** A slip lies in a line's key or at the start of its value, so a long line need not be searched to its end. */
const SEARCHED_LENGTH = 500;

const WORDING: Partial<Record<YAMLError["code"], string>> = {
  MULTIPLE_DOCS: "A second YAML document starts here. Keep one.",
  BAD_DQ_ESCAPE: "Inside double quotes, a backslash starts an escape. Use single quotes.",
  TAG_RESOLVE_FAILED: 'YAML reads a word that starts with "!" as a tag. Quote the value.',
  BLOCK_AS_IMPLICIT_KEY:
    'A value cannot be followed by a colon. Check the indentation here, and quote a value that contains ": ".',
};

/** Returns the slips that explain the errors, or else the errors in the library's words. */
export function syntaxProblems(errors: readonly YAMLError[], text: string, lineCounter: LineCounter): Problem[] {
  const lines = text.split("\n");
  const indexAt = (offset: number): number => lineCounter.linePos(offset).line - 1;
  const suspects = errors.flatMap(({ pos: [start, end] }) => [indexAt(start) - 1, indexAt(start), indexAt(end)]);
  const slips = [...new Set(suspects)]
    .sort((a, b) => a - b)
    .flatMap(
      (index) => slipIn(lines[index]?.slice(0, SEARCHED_LENGTH) ?? "", lineCounter.lineStarts[index] ?? 0) ?? [],
    );
  if (slips.length > 0) return slips;
  return errors.map(({ pos: [offset], code, message }) => ({ offset, message: wordingOf(code, message) }));
}

function slipIn(line: string, lineStart: number): Problem | undefined {
  if (line.trimStart().startsWith("#")) return undefined;
  const invisible = invisibleCharacterIn(line);
  if (invisible !== undefined) return { offset: lineStart, message: invisible };
  const [pattern, message = ""] = SLIPS.find(([slip]) => slip.test(line)) ?? [];
  return pattern && { offset: lineStart + line.search(pattern), message };
}

function wordingOf(code: YAMLError["code"], message: string): string {
  // After a colon the library quotes the file, which may hold a credential.
  const summary = `${message.replace(/(?<=\w): .*/s, "")}.`;
  return WORDING[code] ?? `${summary} Check the indentation here, and quote a value that has punctuation in it.`;
}
