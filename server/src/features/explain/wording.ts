import { lineShowsSecret } from "../../knowledge/secret-names.js";

export type Names = Readonly<Record<string, string | undefined>>;

const PLACEHOLDER = /\{\{(\w+)(?:\|([^}]*))?\}\}/g;
const OPTIONAL = /\{\{(\w+)\|\}\}/;
const COMMAND_IN_PROSE = /`((?:terraform|helm|kubectl|gcloud) [^`]*)`/;
const EXCERPT_LENGTH = 200;

/** A signature's text with the user's names in it. Those in a command are quoted. */
export function fillProse(template: string, names: Names): string {
  return template
    .split(COMMAND_IN_PROSE)
    .map((part, index) => (index % 2 === 1 ? `\`${fillCommand(part, names)}\`` : fill(part, names)))
    .join("");
}

/** For a POSIX shell. A name that would pass for an option counts as unknown. */
export function fillCommand(template: string, names: Names): string {
  const usable = Object.fromEntries(Object.entries(names).filter(([, name]) => !name?.startsWith("-")));
  return template
    .split(" ")
    .filter((word) => {
      const optional = OPTIONAL.exec(word)?.[1];
      return optional === undefined || usable[optional];
    })
    .map((word) => shellWord(fill(word, usable)))
    .join(" ");
}

/** Enough of an unknown error to tell which one it is. */
export function excerptOf(message: string): string {
  const start = message.slice(0, 2 * EXCERPT_LENGTH);
  if (lineShowsSecret(start, "")) return "(not shown: it seems to hold a secret)";
  const shown = withoutCredentials(start).slice(0, EXCERPT_LENGTH);
  return message.length > EXCERPT_LENGTH ? `${shown}…` : shown;
}

function fill(template: string, names: Names): string {
  return template.replace(PLACEHOLDER, (_, key: string, fallback: string | undefined) => {
    const name = names[key];
    return name ? withoutCredentials(name) : (fallback ?? key.replace(/(?=[A-Z])/g, "_").toUpperCase());
  });
}

function shellWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** A URL can hold a password before its host, and a token in its query. So can a quoted header. */
function withoutCredentials(text: string): string {
  return text
    .replace(/(?<=:\/\/)[^\s/]*@/g, "")
    .replace(/(:\/\/[^\s?"]*)\?[^\s"]*/g, "$1")
    .replace(/(?<=\bBearer |\bAuthorization: Basic )[\w.~+/=-]{12,}/g, "…");
}
