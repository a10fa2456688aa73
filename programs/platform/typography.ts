// Slips of spacing and punctuation, most of which come with text that is copied from a document or a web page.

export const MISSING_SPACE = "YAML needs a space after the colon, as in `key: value`.";
export const CURLY_QUOTES = `YAML takes curly quotes as part of the text. Use straight quotes (").`;

const INVISIBLE_CHARACTERS: Readonly<Record<string, string>> = {
  "\u00A0": "a non-breaking space (U+00A0)",
  "\u202F": "a narrow non-breaking space (U+202F)",
  "\u200B": "a zero-width space (U+200B)",
  "\u3000": "an ideographic space (U+3000)",
  "\uFEFF": "a byte order mark (U+FEFF)",
};

/** Names the first character in the text that looks like a space or like nothing, and is neither. */
export function invisibleCharacterIn(text: string): string | undefined {
  const [, name] = Object.entries(INVISIBLE_CHARACTERS).find(([character]) => text.includes(character)) ?? [];
  return name && `This contains ${name}, which YAML does not read as a space. Type it again.`;
}

/** Also finds the curly quotes around a value, and the carriage returns in a script. Quotes within a text are meant. */
export function strayCharacterIn(text: unknown): string | undefined {
  if (typeof text !== "string") return undefined;
  if (/^[“”„‘’]/.test(text)) return CURLY_QUOTES;
  if (text.startsWith("#!") && text.includes("\r\n")) {
    return "This script has Windows line endings (CRLF), which become part of its commands. Use Unix line endings.";
  }
  return invisibleCharacterIn(text);
}
