/** The text of one document, and the number of its first line in the file. */
export interface Piece {
  readonly text: string;
  readonly line: number;
}

const BEFORE_SEPARATOR = /(?<=\n)(?=---)/;
const SEPARATOR = /^---[^\S\n]*(#[^\n]*)?(\n|$)/;
const JSON_START = /^\s*\{\s*"/;

/**
 * Splits a file as kubectl does before it parses anything: at each line that begins with `---`, and between JSON
 * objects that follow one another. A piece still begins with `---` if more than a comment follows on that line.
 */
export function splitDocuments(text: string): Piece[] {
  const pieces: Piece[] = [];
  let line = 1;
  for (const section of text.split(BEFORE_SEPARATOR)) {
    const body = section.replace(SEPARATOR, "");
    if (body.length < section.length) line += 1;
    for (const piece of JSON_START.test(body) ? splitJsonObjects(body) : [body]) {
      pieces.push({ text: piece, line });
      line += piece.split("\n").length - 1;
    }
  }
  return pieces;
}

function splitJsonObjects(text: string): string[] {
  const starts: number[] = [];
  let depth = 0;
  let isInString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
    if (token === '"') isInString = !isInString;
    if (isInString) continue;
    if (token === "{" && depth === 0 && followsObject(text, index)) starts.push(index);
    if (token === "{") depth += 1;
    if (token === "}") depth -= 1;
  }
  return [0, ...starts].map((start, index) => text.slice(start, starts[index]));
}

function followsObject(text: string, index: number): boolean {
  return text.slice(0, index).trimEnd().endsWith("}");
}
