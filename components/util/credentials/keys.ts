import { memoize } from "../memoize";
import { editsBetween } from "../spelling";

/**
 * What a key says of its value.
 * - `certain`: it is a credential, as under `password`.
 * - `likely`: it probably is, as under `pwd` or `pasword`.
 * - `ambiguous`: it may as well be a name, as under `secret`, so the look of the value decides.
 */
export type KeyEvidence = "certain" | "likely" | "ambiguous";

/** Only the end of a key says what it holds. */
const LONGEST_KEY = 200;

/** These match a key as it is written. `secretName`, `existingSecret` and `passwordFile` do not match. */
const CERTAIN_KEYS = [
  /passw(or)?d(_sha256_hex|_double_sha1_hex)?$/i,
  /(secret|access|account|api|private)[_.-]?key$/i,
  /client[_.-]?secret$/i,
  /(^|[_.-]|auth|access|api|sas|bearer)token$/i,
  // Hadoop's `fs.azure.account.key.<host>`.
  /account\.key\./i,
];

// The other tables match a key's words, in lower case and with a space between them.
const LIKELY_KEYS = [
  /(^| )(pass?|pw|pas?sw|pswd|pass ?phrase|passcode|psk|authtok|dockerconfigjson|dockercfg)$/,
  /(^| )(passw(or)?d|token|api key|client secret) (\d+|hash|value|plain|b64|base64)$/,
  // Words that are run together, as in `SSHPASS`. Not every prefix will do, because of `bypass` and `compass`.
  /(^| )(admin|app|bind|db|ftp|key|ldap|mail|my|mysql|pg|proxy|root|smb|smtp|sql|ssh|user|vnc)(pass|pwd?)$/,
  /\w (pwd|pat|sas)$|(token|storagepass|comppass)$/,
  /(^| )(app|consumer|cookie|hmac|jwt|session|shared|signing) secret$/,
  /(^| )(admin|app|auth|client|encryption|license|master|munge|shared|signing|storage|subscription) key( data)?$/,
  /(^| )secret key base$/,
];
const AMBIGUOUS_KEYS = [/(^| )(secrets?|credentials?|creds|auth|authorization|pwd|passwords|tokens|api keys)$/];

/** The keys that refer to a credential, or switch it on or off: `usePassword`, but not `userPassword`. */
const REFERENCE_KEY =
  /k8s_secret|agent-inject|existing|secretKeys|^(use(?!r)|has(?!h)|allow|generate|enable|require|skip|no[_-])/i;

const OTHER_MEANINGS = [
  // A language model's tokens, a position in a list of results, and the export path of a NetApp volume.
  /(^| )(pad|padding|eos|bos|eot|eod|unk|sep|cls|mask|stop|start|end|special|image|audio|video|prefix|suffix|max|min|per) tokens?$/,
  /(^| )(next|page|continuation|creation) token$/,
  // nginx's `proxy_pass`, and sudo's `NOPASSWD`.
  /(^| )(proxy|fastcgi|grpc|uwsgi|first|second|single|multi|render) pass$|^nopasswd$/,
  /(^| )(public|pub) key( data)?$/,
  // The annotation that restarts a pod when its Secret changes.
  /^checksum /,
];

const MISSPELLINGS: readonly { word: string; maxEdits: number; evidence: KeyEvidence }[] = [
  { word: "password", maxEdits: 2, evidence: "likely" },
  { word: "passphrase", maxEdits: 2, evidence: "likely" },
  { word: "clientsecret", maxEdits: 2, evidence: "likely" },
  { word: "apikey", maxEdits: 1, evidence: "likely" },
  { word: "secretkey", maxEdits: 1, evidence: "ambiguous" },
  { word: "accesskey", maxEdits: 1, evidence: "ambiguous" },
  { word: "passwd", maxEdits: 1, evidence: "ambiguous" },
  { word: "secret", maxEdits: 1, evidence: "ambiguous" },
  { word: "token", maxEdits: 1, evidence: "ambiguous" },
];

/** It is undefined for a key that has nothing to do with credentials. */
export const evidenceOfKey = memoize((wholeKey): KeyEvidence | undefined => {
  const key = wholeKey.slice(-LONGEST_KEY);
  const words = wordsOf(key);
  const phrase = words.join(" ");
  const isIn = (table: readonly RegExp[], text: string): boolean => table.some((pattern) => pattern.test(text));
  if (isIn(OTHER_MEANINGS, phrase)) return undefined;
  // A ClickHouse key starts with a user name, which says nothing about the setting.
  const isReference = REFERENCE_KEY.test(key.slice(key.lastIndexOf("/") + 1));
  if (isIn(CERTAIN_KEYS, key)) return isReference ? "ambiguous" : "certain";
  if (isIn(LIKELY_KEYS, phrase)) return isReference ? "ambiguous" : "likely";
  return isIn(AMBIGUOUS_KEYS, phrase) ? "ambiguous" : evidenceOfMisspelling(words);
});

function wordsOf(key: string): string[] {
  const spaced = key.replace(/([a-z\d])(?=[A-Z])/g, "$1 ").replace(/([a-z]{4})(\d+)$/i, "$1 $2");
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function evidenceOfMisspelling(words: readonly string[]): KeyEvidence | undefined {
  const endings = [words.slice(-1).join(""), words.slice(-2).join("")];
  return MISSPELLINGS.find(({ word, maxEdits }) => endings.some((ending) => isNear(ending, word, maxEdits)))?.evidence;
}

function isNear(typed: string, word: string, maxEdits: number): boolean {
  return Math.abs(typed.length - word.length) <= maxEdits && editsBetween(typed, word) <= maxEdits;
}
