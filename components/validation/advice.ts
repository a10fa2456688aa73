/** The way out for any text of several lines that arrives as one. */
export const KEEP_LINE_BREAKS =
  "In YAML, start the text with `|`, which keeps line breaks, and not with `>` or nothing.";
