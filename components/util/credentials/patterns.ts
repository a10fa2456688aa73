// Credentials that a pattern finds in a text. A repetition is bounded wherever the match can still fail after it, so
// that the time is linear in the length of the text.
import { evidenceOfKey, type KeyEvidence } from "./keys";
import type { Span } from "./span";
import { confidenceOf } from "./values";

/** The group `value` is the credential. The group `key`, if there is one, must be the key of a credential. */
interface Pattern {
  readonly pattern: RegExp;
  readonly evidence: KeyEvidence;
}

/** A shell's word: in single quotes, in double quotes or bare. */
const ARGUMENT = String.raw`["']?(?<value>(?<=')[^'\n]+|(?<=")[^"\n]+|[^\s"'<>|;&=\`-][^\s"']*)`;
const REST_OF_COMMAND = String.raw`\b[^\n|;&]{0,200}?`;

function row(evidence: KeyEvidence, source: string, flags = ""): Pattern {
  return { evidence, pattern: new RegExp(source, `dg${flags}`) };
}

const { raw } = String;

/** The prefixes that issuers give their tokens. */
const TOKEN_SHAPES = {
  gitHub: raw`gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}`,
  gitLab: raw`gl(?:pat|dt|rt|ptt)-[\w-]{20,}`,
  slack: raw`xox[abeprs]-[\w-]{20,}`,
  huggingFace: raw`hf_[A-Za-z\d]{30,}`,
  nvidia: raw`nvapi-[\w-]{30,}`,
  openAiAndAnthropic: raw`sk-(?:proj|ant|svcacct)-[\w-]{30,}|sk-[A-Za-z\d]{32,}`,
  stripe: raw`[sr]k_(?:live|test)_[A-Za-z\d]{20,}`,
  google: raw`AIza[\w-]{35}`,
  npmAndPyPi: raw`npm_[A-Za-z\d]{36}|pypi-AgE[\w-]{50,}`,
  docker: raw`dckr_pat_[\w-]{20,}`,
  vault: raw`hv[sb]\.[\w-]{24,}`,
  age: raw`AGE-SECRET-KEY-1[A-Z\d]{58}`,
  entraClientSecret: raw`[\w~.]{3}\dQ~[\w~.-]{31,34}`,
  jsonWebToken: raw`eyJ[\w-]{10,2000}\.eyJ[\w-]{10,}(?:\.[\w-]+)?`,
};

const PEM_HEADER = raw`-----BEGIN (?!ENCRYPTED)[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----`;
const PEM_BODY = raw`[\w\s+/=\\:,-]`;
const URL_USER = raw`://[^\s/:"]{0,100}:`;
const NOT_A_HOST = raw`(?:[^\s"@/,]{0,64}|[^\s"@/,.]{0,64}/[^\s"@,]{0,64})`;

const SHAPES: readonly Pattern[] = [
  row("certain", raw`(?<value>${PEM_HEADER}${PEM_BODY}*?(?:-----END [A-Z ]{0,40}-----|(?!${PEM_BODY})))`),
  row("certain", raw`://[^\s/:@]{1,100}:(?<value>[^\s/@$"{]{1,200})@`),
  row("certain", raw`[?&]sig=(?<value>[\w%+/]{16}[\w%+/=]*)`),
  row("certain", raw`AccountKey=(?<value>[\w+/]{16,}=*)`),
  // People leave `@` and `/` unescaped in a password. A number before a slash is a port.
  row("likely", raw`${URL_USER}(?!\d+[/?,])(?<value>[^\s"@]{1,256}(?:@${NOT_A_HOST}){0,3})@(?!sha256:)`),
  row("ambiguous", raw`\b(?:https?|oci)://(?<value>[^\s/:@"]{6,256})(?::|:x-oauth-basic)?@`),
  row("ambiguous", raw`(?<![\w.-])[\w.-]{1,64}:(?<value>[^\s"@/:]{1,128})@(?!sha256:)[a-z]`),
  row("likely", raw`[?&;](?:sig|[\w-]{0,20}signature)=(?<value>[\w%+/=-]{8,})`, "i"),
  row("ambiguous", raw`[?&](?:key|code)=(?<value>[\w%+/=-]+)`),
  row("likely", raw`hooks\.slack\.com/(?:services|workflows)/(?<value>[\w/]{20,})`),
  row("likely", raw`\.webhook\.office\.com/webhookb2/(?<value>[\w/@-]{20,})`),
  row("likely", raw`(?<![\w-])(?<value>${Object.values(TOKEN_SHAPES).join("|")})`),
];

const STATEMENTS: readonly Pattern[] = [
  row("certain", raw`(?<![\w-])--(?<key>[\w-]{1,60})[ \t]{1,9}(?:\\\n[ \t]{0,40})?${ARGUMENT}`),
  row("likely", raw`\b(?:mysql|mariadb)\w{0,9}${REST_OF_COMMAND} -p${ARGUMENT}`),
  row("likely", raw`\b(?:sshpass|(?:docker|podman|az|acr|registry|oras) login)${REST_OF_COMMAND} -p ?${ARGUMENT}`),
  row("likely", raw`\bldap[a-z]{3,6}${REST_OF_COMMAND} -w ?${ARGUMENT}`),
  row("likely", raw`\bredis-cli${REST_OF_COMMAND} -a ${ARGUMENT}`),
  row("likely", raw`\s(?:-U ?|--user[ =])["']?[\w.\\/@-]{1,100}%(?<value>[^\s"']+)`),
  row("likely", raw`\bcurl\b[^|;]{0,200}?\s(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:(?<value>[^\s"']+)`),
  row("likely", raw`\b(?:wandb login|vault login|htpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,100}) ${ARGUMENT}`),
  row("likely", raw`\becho ["']?[\w.-]{1,32}:(?<value>[^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd`),
  row("likely", raw`\becho (?:-n )?["']?(?<value>[^\s"']{1,200})["']? ?\|[^\n|]{0,200}(?:-stdin|\bkinit)\b`),
  row("likely", raw`\bAuthorization\\?["']?[:=] ?\\?["']?(?:Bearer|Basic|Token|ApiKey) (?<value>[^\s"'\\]+)`, "i"),
  row("ambiguous", raw`\b(?:Bearer|Basic) (?<value>[\w.~+/=-]{8,})`),
  row("likely", raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY (?:PASSWORD )?(?=["'])${ARGUMENT}`, "i"),
  row("likely", raw`\bPASSWORD(?: |\()(?=')${ARGUMENT}`),
  row("likely", raw`<(?<key>[\w.-]{1,60})>\s{0,80}(?<value>[^<\s][^<\n]{0,4096})(?=\s{0,80}</)`),
  // A name and its value: in Hadoop's XML, and in a list of environment variables in YAML or JSON.
  row("likely", raw`<name>(?<key>[^<]{1,200})</name>\s{0,80}<value>(?<value>[^<]+)`),
  row("likely", raw`\bname"?: ?["']?(?<key>[\w.-]{1,100})["']?,?\s{0,80}"?value"?: ?${ARGUMENT}`),
  // A key and its value with only a space between them, as in .netrc and redis.conf.
  row("likely", raw`\b(?:login \S{1,100}\s{1,20}password|requirepass|masterauth|bindpw|rootpw)[ \t]{1,9}${ARGUMENT}`),
  row(
    "ambiguous",
    raw`(?<![\w.-]|getent )(?<key>[\w.-]{0,60}(?:pas{1,2}w[a-z]{1,4}|token|_key))[ \t]{1,9}${ARGUMENT}`,
    "i",
  ),
];

export function patternSpans(text: string): Span[] {
  return [
    ...SHAPES.flatMap((shape) => spansOf(text, shape, "shape")),
    ...STATEMENTS.flatMap((statement) => spansOf(text, statement, "script")),
  ];
}

function spansOf(text: string, { pattern, evidence }: Pattern, by: Span["by"]): Span[] {
  if (text.search(pattern) < 0) return [];
  return [...text.matchAll(pattern)].flatMap(({ groups: { key, value = "" } = {}, indices }) => {
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    const confidence = confidenceOf(value, key === undefined ? evidence : weaker(evidence, evidenceOfKey(key)));
    return confidence ? [{ start, end, confidence, by }] : [];
  });
}

function weaker(a: KeyEvidence, b: KeyEvidence | undefined): KeyEvidence | undefined {
  return b && (["ambiguous", "likely", "certain"] as const).find((evidence) => evidence === a || evidence === b);
}
