/** What is shown in place of a secret. */
export const SECRET_MASK = "[secret]";

/** The string that Pulumi puts in place of a value that is unknown during a preview. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/** Whether the text is the word that an offline plan uses in place of a secret that it cannot decrypt. */
export function isSecretPlaceholder(text: string): boolean {
  return /^hidden[\da-f]{8}$/.test(text);
}

export const LONGEST_SHOWN = 120;

/** Writes control characters as escapes, so that users' text cannot forge a line or steer a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${(character.codePointAt(0) ?? 0).toString(16).padStart(4, "0")}`,
  );
}

export function abridge(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}...` : text;
}

/** The words of a text, for writing a long list of names compactly. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
