// Pulumi reads an unquoted date or time as a timestamp, and gives it to the program as Go prints one.

const GO_TIMESTAMP = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)? [+-]\d{4} (UTC|[+-]\d{4})$/;
const MIDNIGHT = " 00:00:00 +0000 UTC";

export const UNQUOTED_TIMESTAMP =
  'Pulumi rewrites an unquoted date or time, in the form "2030-01-31 00:00:00 +0000 UTC". Quote it to keep it.';

export function isGoTimestamp(text: string): boolean {
  return GO_TIMESTAMP.test(text);
}

/** Undoes what Pulumi does to a date without a time. Any other text is returned as it is. */
export function dateAsWritten(text: string): string {
  return isGoTimestamp(text) && text.endsWith(MIDNIGHT) ? text.slice(0, -MIDNIGHT.length) : text;
}
