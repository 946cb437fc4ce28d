import { parse } from "shell-quote";
import type { Range } from "../../../text/source.js";

/** One shell command, with its continuation lines and without its prompt. */
export interface Command extends Range {
  readonly words: readonly string[];
  /** It has a pipe, a redirection or an open quote, and `words` end there. */
  readonly isCut: boolean;
}

/** Within a word, a shell variable is its name between two private-use characters. */
export const VARIABLE = /\uE000(\w+)\uE001/g;
/** Stands for what only a shell can work out, such as `$(date)`. */
export const COMPUTED = "\uE002";

const QUOTED = String.raw`'[^']*'|"(?:\\[^]|[^"\\])*"`;
const SUBSTITUTION = String.raw`\$\((?:[^()]|\([^()]*\))*\)|\x60[^\x60]*\x60`;
const START = /(?:^[ \t]*(?:[$%>] +)?|(?:&&|;)(?:\s|\\\r?\n)*)(?=(?:sudo +)?helm3? )/gm;
const BODY = new RegExp(
  String.raw`(?:\\[ \t]*\r?\n|\\.|${QUOTED}|${SUBSTITUTION}|(?<=\s)#[^\r\n]*|(?!&&)[^\r\n;])*`,
  "y",
);
const NEEDS_CARE = new RegExp(
  String.raw`\\[ \t]*\r?\n|\\.|${QUOTED}|${SUBSTITUTION}|\$\{[^}]*\}|<[A-Za-z][\w -]*>|(?<=\s)\[[A-Z_]+\](?!\S)|(?<=\S)#|(?<=\s)#.*|['"]`,
  "g",
);

export function variable(name: string): string {
  return `\uE000${name
    .toLowerCase()
    .replace(/\W+/g, "_")
    .replace(/^(?=\d)/, "_")}\uE001`;
}

/** The commands of a text that run `helm`. A range includes the prompt or `&&` before it. */
export function helmCommands(text: string): Command[] {
  const commands: Command[] = [];
  for (const { index: start, 0: lead } of text.matchAll(START)) {
    if (start < (commands.at(-1)?.end ?? 0)) continue;
    BODY.lastIndex = start + lead.length;
    const body = BODY.exec(text)?.[0] ?? "";
    commands.push({ start, end: start + lead.length + body.length, ...split(body.replace(/^sudo +/, "")) });
  }
  return commands;
}

function split(body: string): Pick<Command, "words" | "isCut"> {
  const words: string[] = [];
  const expand = (name: string) => {
    const plain = /^([A-Za-z_]\w*)(?::?\?.*)?$/.exec(name)?.[1];
    return plain ? variable(plain) : name === "" ? "$" : COMPUTED;
  };
  for (const entry of parse(body.replace(NEEDS_CARE, prepared), expand)) {
    if (typeof entry === "string") words.push(entry);
    else if ("pattern" in entry) words.push(entry.pattern);
    else return { words, isCut: "op" in entry };
  }
  return { words, isCut: false };
}

/** The library joins no lines, runs no commands, forgives an open quote and starts a comment at any `#`. */
function prepared(piece: string): string {
  if (/^\\\s*\n$/.test(piece)) return "";
  if (piece === "'" || piece === '"') return `${COMPUTED} | `;
  if (piece.startsWith('"')) {
    const inner = new RegExp(String.raw`\\\r?\n|\\.|${SUBSTITUTION}`, "g");
    return piece.replace(inner, (part) =>
      part.startsWith("\\") ? part.replace(/^\\\r?\n|^\\(?=`)/, "") : COMPUTED,
    );
  }
  if (/^(\$\(|`)/.test(piece)) return COMPUTED;
  // A README's `<cluster name>` or `[RELEASE_NAME]` is for the reader to fill in.
  if (/^[<[]/.test(piece)) return variable(piece.slice(1, -1));
  return piece === "#" ? "\\#" : piece;
}
