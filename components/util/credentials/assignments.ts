// Credentials that a text assigns to a key: in a shell script, ini, YAML or JSON, a connection string or a URL's query.
import { evidenceOfKey } from "./keys";
import type { Span } from "./span";
import { confidenceOf, evidenceFor, TELLING_LENGTH, type Confidence } from "./values";

const KEY = String.raw`(?<![\w.-])(?<key>[\w.-]{1,200})(?<quote>\\?["']\]?)?`;
const SEPARATOR = String.raw`(?<separator>[ \t]{0,40}(?:=>|:=|:-|[=:])[ \t]{0,40})(?![=:])`;

// Each of these reads a value, as the group `value`, from the start of a text.
const QUOTED = [
  /^"(?<value>(?:\\.|[^"\\\n]){0,16384})"/d,
  /^'(?<value>(?:''|[^'\n]){0,16384})'/d,
  /^\\"(?<value>[^"\n]*?)\\"/d,
];
/** A YAML block scalar: the lines that are indented as far as its first. */
const BLOCK = /^[|>][+-]?\r?\n(?<indent> +)(?<value>\S.*(?:\r?\n\k<indent>.*){0,1000})/d;
/** As in `${PASSWORD:-default}`. Other expansions, such as `${PASSWORD:?message}`, give no value. */
const SHELL_DEFAULT = /^(?<value>(?![?+\d])[^}\n]*)/d;
const REST_OF_LINE = /^["']?(?<value>.*?)(?= #|[\r\n]|$)/d;
const FLOW_ENTRY = /^["']?(?<value>.*?)(?=, |,[\w"'.-]{1,40}:|\}|["'\r\n]|$)/d;
/** A comma, semicolon or ampersand may be part of a password, so it ends one only before another setting. */
const WORD = /^["']?(?<value>.*?)(?=[\s"'`]|\\["n]|[,;&](?:[\w .-]{1,40}=|[\s"'&]|$)|$)/d;

/** What comes before a key that starts its line, or that starts an entry in a YAML flow map. */
const LINE_START = /(^|\n)[ \t]*(- )?([\w.-]+\/)?$/;
const ENTRY_START = /[{,] ?$/;
/** A collection, a YAML alias or tag, a command's output, or code that fetches the value. */
const EXPRESSION = /^([[{`]|\*\w+$|!\w+ |[A-Za-z_][\w.]*[([](["')]|[a-z_]*([,)\].]|$))|process\.env\.)/;
/** Where nsswitch.conf says to look users up, as in `passwd: files sss`. */
const NAME_SERVICES = /^((files|compat|sss|systemd|ldap|nis|winbind|slurm|db|cache|extrausers|\[[^\]]+\])(\s+|$))+$/;

interface Assignment {
  readonly key: string;
  /** Whether it could be prose, such as `Enter the password: then press Enter`. */
  readonly mayBeProse: boolean;
  /** Whether it could be a record, such as the line of /etc/passwd for the user `j.pass`. */
  readonly mayBeRecord: boolean;
  readonly readers: readonly RegExp[];
}

export function assignmentSpans(text: string): Span[] {
  const spans: Span[] = [];
  const pattern = new RegExp(KEY + SEPARATOR, "g");
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const assignment = assignmentOf(match, text);
    if (!assignment) continue;
    const offset = pattern.lastIndex;
    // Only a credential is read to its end, and then skipped, so that no long line is read once for each of its keys.
    const confidence = judge(assignment, text.slice(offset, offset + TELLING_LENGTH));
    if (!confidence) continue;
    const [start, end] = valueRange(text.slice(offset), assignment);
    spans.push({ start: offset + start, end: offset + end, confidence, by: "script" });
    pattern.lastIndex = offset + end;
  }
  return spans;
}

function assignmentOf({ groups = {}, index }: RegExpExecArray, text: string): Assignment | undefined {
  const { key = "", quote, separator = "" } = groups;
  if (!evidenceOfKey(key) && !/key$/i.test(key)) return undefined;
  const before = text.slice(Math.max(index - 100, 0), index);
  const startsLine = LINE_START.test(before);
  const startsEntry = ENTRY_START.test(before) && separator.includes(":");
  // A field in the middle of an ARN or a URN.
  if (before.endsWith(":") && separator === ":") return undefined;
  const unquoted = startsLine && separator !== "=" ? REST_OF_LINE : startsEntry ? FLOW_ENTRY : WORD;
  return {
    key: key.replace(/^-+/, ""),
    mayBeProse: separator.includes(":") && !quote && !(startsLine || startsEntry),
    mayBeRecord: separator === ":" && !quote && evidenceOfKey(key) !== "certain",
    readers: before.endsWith("${") ? [SHELL_DEFAULT] : [...QUOTED, BLOCK, unquoted],
  };
}

function judge(assignment: Assignment, text: string): Confidence | undefined {
  const { key, mayBeProse, mayBeRecord } = assignment;
  const [start, end] = valueRange(text, assignment);
  const value = text.slice(start, end);
  if (start === 0 && EXPRESSION.test(value)) return undefined;
  if (key === "passwd" && NAME_SERVICES.test(value)) return undefined;
  // In a script, unlike in a manifest, `secret` is seldom the name of a Kubernetes Secret.
  const isSecret = /(SECRET|(^|[_.-])secret)$/.test(key) && !/^[a-z]+(-[a-z]+)+$/.test(value);
  const evidence = isSecret ? "certain" : evidenceFor(key, value);
  return confidenceOf(value, evidence && (mayBeProse || mayBeRecord) ? "ambiguous" : evidence);
}

function valueRange(text: string, { readers }: Assignment): [start: number, end: number] {
  const reader = readers.find((candidate) => candidate.test(text));
  return reader?.exec(text)?.indices?.groups?.value ?? [0, 0];
}
