import { HOLE } from "../terraform/values/text.js";

type Path = readonly (string | number)[];

/** `either` is a name such as `tlsSecret` or `secretKey`, under which some charts take a Secret's name or key. */
export type SecretNaming = "secret" | "either";

const SECRET =
  /(?:passwords?|passwd|passphrase|\bpass|\w pwd|\btoken|apikey|\b(?:api|app|application|license|private|encryption|master|account|signing|fernet|routing|secret access) key|\b(?:client|signing|cookie|jwt|shared|session|app|hmac) secret|\bsecret key base|\berlang cookie)$/;
const SECRET_OR_NAME = /\b(?:secret|secret key|secretkey|credentials?)$/;
/** Only as a list, since `tokens` is also a count, and then its items can be names. */
const SECRETS_OR_NAMES = /\b(?:tokens|apikeys|api keys)$/;
const ABOUT_A_SECRET =
  /\b(?:existing|use|enable|enabled|disable|create|generate|require|allow|automount|mount|pull|max|min|ref|from secret|proxy pass|fastcgi pass)\b/;
/** Sections whose values are names of Secrets, or of their keys. */
const SECTION_OF_NAMES = /\bexisting\b|\b(?:refs?|secret keys|key names|mappings?|from|labels|selector)$/;
const PUBLIC =
  /\b(?:ids?|name|names|namespace|user|username|host|hostname|hosts|port|arn|region|email|domain|tag|version|enabled|bucket|database|ip|repository|registry|server|endpoints?|(?:root)?ca|cert|crt|certificate|public key|from|sender|recipients?|channel|(?:s3|public|external|issuer|endpoint|site|root|redirect|callback) ur[il])$/;

const STAND_INS = [
  /^(?:true|false|yes|no|on|off|null|none|nil|~|auto|required|optional|enabled|disabled)$/i,
  /\{\{|\$\{|\$\(|\$__\w+\{|%\{|^\$[\w.:-]+$|^<.*>$|^\[.*\]$|^(?:__|%|@|#\{).*(?:__|%|@|\}#?)$/s,
  /change[-_ ]?(?:me|it|this)|replace|placeholder|dummy|example|redacted|^(?:your|insert|enter)|^(?:todo|tbd|fixme|unset|unused|n\/a|fake)\b|^not[-_ ]|^overrid|^set[-_ ]/i,
  /^(.)\1*$|x{4}|\*{3}|\.{3}/i,
  // Where a secret is kept, or one that is encrypted or hashed.
  /^(?:vault:|ref\+|arn:|ssm:|secretref|secret:|oidc\/|env:|file:|op:\/\/|os\.environ\/|projects\/|ENC\[|\$(?:2[abxy]|argon2\w*|apr1|[56])\$|https?:\/\/)|^\.{0,2}\/[a-z_.-]+\/[\w./-]+$/,
  // The name of a Secret, a key or an environment variable.
  /^[a-z_.-]*(?:password|secret|token|key|credentials)$/i,
];

/** Kinds of token, and places where one is carried. */
const SETTINGS =
  /^(?:jw[est]|opaque|bearer|basic|oauth2?|oidc|saml|ldap|header|cookie|query|random|plain|bcrypt|[hre]s\d{3})$/i;

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[A-Za-z0-9+/]{40}/;
const PASSWORD_IN_URL = /\b[a-z][a-z0-9+]{1,20}:\/\/[^\s:/@"']{0,100}:([^\s/@"']{1,200})@/;
const ASSIGNMENT = /([\w.-]{1,100})\\?["']?\s*[:=]\s*(?:\\?"([^"]*)|'([^']*)|(?=([^\s,}]+)))/g;
const VALUE_OF_A_NAME = /\b(?:value|default)["']?\s*[:=]/;
const NAME = /(?:\bname["']?\s*[:=]|^variable)\s*["']?([^"'\s,]+)/gm;
const EXPRESSION = /^(?:[{[(|>]|<<|[a-z_][\w-]*\(|(?:var|local|data|module|each|[a-z]+_\w+)\.)/;

/** Whether charts keep a secret under such a path. */
export function secretNaming(path: Path): SecretNaming | undefined {
  const keys = keysOf(path);
  if (keys.at(-1) === "value") keys.pop();
  const key = keys.pop();
  // Keys with a slash are annotations and labels.
  if (key === undefined || key.includes("/") || !/pass|pwd|token|key|secret|cred|cookie/i.test(key))
    return undefined;
  const name = wordsOf(key);
  if (ABOUT_A_SECRET.test(name) || SECTION_OF_NAMES.test(wordsOf(keys.at(-1) ?? ""))) return undefined;
  if (SECRET.test(name)) return "secret";
  const isItem = isIndex(path.at(-1));
  return SECRET_OR_NAME.test(name) || (isItem && SECRETS_OR_NAMES.test(name)) ? "either" : undefined;
}

/** Whether the path names something such as a host or an id, which stores mark as sensitive along with the rest. */
export function isPublicName(path: Path): boolean {
  return PUBLIC.test(wordsOf(keysOf(path).at(-1) ?? ""));
}

/** Whether text is too short for what the path names. AWS gives its secret keys 40 characters, and MinIO takes any. */
export function isTooShortFor(path: Path, text: string): boolean {
  if (/minio/i.test(path.join())) return false;
  return /\baws secret (?:access )?key$/.test(wordsOf(keysOf(path).slice(-2).join(" "))) && text.length < 40;
}

/** Whether known text is a secret, by the path that it is under or by its own form. */
export function isSecretText(path: Path, text: string): boolean {
  const naming = secretNaming(path);
  if (naming && !isStandIn(text) && (naming === "secret" || !couldBeName(text))) return true;
  return embedsSecret(text);
}

/** Whether text that is hidden to be safe is more likely a setting, such as `jwt`, or a script. */
export function isOtherText(text: string): boolean {
  if (embedsSecret(text)) return false;
  const lines = text.trim().split("\n");
  const isProse =
    lines.length > 1 && lines.some((line) => /\S\s+\S+\s+\S/.test(line)) && !text.includes("-----BEGIN");
  const assignments = lines.filter((line) => /[:=]\s*(?:["']|\S+\s*$)/.test(line));
  return SETTINGS.test(text) || (isProse && !assignments.some((line) => lineShowsSecret(line, "")));
}

/**
 * Judges a line of HCL, YAML or JSON by its look, for code that does not parse or that no release reads.
 * The lines above it can hold the name that its `value` or `default` belongs to.
 */
export function lineShowsSecret(line: string, above: string): boolean {
  const start = VALUE_OF_A_NAME.exec(line)?.index;
  const before = start === undefined ? "" : `${above}\n${line.slice(0, start)}`;
  const name = [...before.matchAll(NAME)].at(-1)?.[1]?.split(".") ?? [];
  for (const [, key = "", double, single, bare] of line.matchAll(ASSIGNMENT)) {
    if (bare !== undefined && EXPRESSION.test(bare)) continue;
    if (isSecretText(key === "value" || key === "default" ? name : [key], double ?? single ?? bare ?? ""))
      return true;
  }
  return embedsSecret(line);
}

function keysOf(path: Path): string[] {
  return path.filter((step) => !isIndex(step)).map(String);
}

/** Also the number in `passwords.0`, which is meant as one. */
function isIndex(step: Path[number] | undefined): boolean {
  return /^\d+$/.test(String(step));
}

function embedsSecret(text: string): boolean {
  const password = text.includes("://") ? PASSWORD_IN_URL.exec(text)?.[1] : undefined;
  return PRIVATE_KEY.test(text) || (password !== undefined && !isStandIn(password));
}

function isStandIn(text: string): boolean {
  const trimmed = text.trim().slice(0, 200);
  return trimmed === "" || text.includes(HOLE) || STAND_INS.some((pattern) => pattern.test(trimmed));
}

/** Names are made of words. What is generated mixes digits into them, or has other signs. */
function couldBeName(text: string): boolean {
  const words = text.split(/[-_./:]/);
  return words.every((word) => /^[A-Za-z]{0,24}\d{0,4}$/.test(word) || /^[a-z\d]{1,10}$/.test(word));
}

/** `adminPassword` and `ADMIN_PASSWORD` both give "admin password". */
function wordsOf(key: string): string {
  return key
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[-_.]+/g, " ")
    .trim()
    .toLowerCase();
}
