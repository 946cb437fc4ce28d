import { topLevelLabelCounts } from "../top-level-blocks.js";
import { indentWidth } from "./layout.js";
import {
  type Closer,
  closerOf,
  indexAfter,
  isCloser,
  isOpener,
  missingToken,
  type Opener,
  openerOf,
  type Token,
} from "./token.js";

/**
 * Pairs every bracket outside strings, by adding missing ones where the indentation says that they belong
 * and by marking stray ones invalid. Each top-level block is mended alone, and no more than it needs.
 */
export function repairBrackets(text: string, tokens: readonly Token[]): readonly Token[] {
  if (areBracketsBalanced(tokens)) return tokens;
  return splitAtTopLevelBlocks(text, tokens).flatMap((section) =>
    areBracketsBalanced(section) ? section : new BracketRepair(text, section).run(),
  );
}

export function areBracketsBalanced(tokens: readonly Token[]): boolean {
  const open: Opener[] = [];
  // One flat pass, since every file takes it.
  for (let index = 0, templates = 0; index < tokens.length; index++) {
    const type = tokens[index]?.type;
    if (type === "template-start") templates++;
    else if (type === "template-end") templates--;
    else if (templates > 0) continue;
    else if (type === "{" || type === "[" || type === "(") open.push(type);
    else if ((type === "}" || type === "]" || type === ")") && open.pop() !== openerOf[type]) return false;
  }
  return open.length === 0;
}

function splitAtTopLevelBlocks(text: string, tokens: readonly Token[]): Token[][] {
  const sections: Token[][] = [];
  let sectionStart = 0;
  for (let index = 0; index < tokens.length; index = indexAfter(tokens, index)) {
    const token = tokens[index];
    if (token?.type !== "identifier" || text[token.start - 1] !== "\n") continue;
    const next = tokens[index + 1]?.type;
    if (!topLevelLabelCounts.has(token.text) || next === "=" || next === "." || next === ":") continue;
    sections.push(tokens.slice(sectionStart, index));
    sectionStart = index;
  }
  return [...sections, tokens.slice(sectionStart)];
}

interface Line {
  readonly indent: number;
  /** The index in the output of its newline token, once it has one. */
  end: number;
}

class BracketRepair {
  readonly #output: Token[] = [];
  readonly #open: { readonly type: Opener; readonly line: Line }[] = [];
  /** The lines that hold tokens. */
  readonly #lines: Line[] = [];
  /** Openers less closers: positive when closers are missing. */
  readonly #excess: Record<Opener, number> = { "{": 0, "[": 0, "(": 0 };

  constructor(
    readonly text: string,
    readonly tokens: readonly Token[],
  ) {
    for (let index = 0; index < tokens.length; index = indexAfter(tokens, index)) {
      const type = tokens[index]?.type ?? "end";
      if (isOpener(type)) this.#excess[type]++;
      else if (isCloser(type)) this.#excess[openerOf[type]]--;
    }
  }

  run(): Token[] {
    const { tokens } = this;
    let line: Line | undefined;
    let index = 0;
    for (let token = tokens[0]; token && token.type !== "end"; token = tokens[index]) {
      const next = indexAfter(tokens, index);
      if (token.type === "newline") {
        if (line) line.end = this.#output.length;
        line = undefined;
      } else if (!line) {
        line = this.#startLine(token);
      }
      if (line && isOpener(token.type)) this.#open.push({ type: token.type, line });
      if (line && isCloser(token.type)) this.#addCloser(token, token.type, line);
      else for (const passed of tokens.slice(index, next)) this.#output.push(passed);
      index = next;
    }
    while (this.#open.length > 0) this.#closeInnermost();
    return this.#output.concat(tokens.slice(index));
  }

  #startLine(first: Token): Line {
    const indent = indentWidth(this.text, this.#output.at(-1)?.end ?? first.start);
    const deepestEnclosing = isCloser(first.type) ? indent : indent - 1;
    for (let top = this.#open.at(-1); top; top = this.#open.at(-1)) {
      if (top.line.indent <= deepestEnclosing || this.#excess[top.type] <= 0) break;
      this.#closeInnermost();
    }
    const line = { indent, end: -1 };
    this.#lines.push(line);
    return line;
  }

  #addCloser(token: Token, type: Closer, line: Line): void {
    const opener = openerOf[type];
    const isSpare = this.#excess[opener] < 0;
    // Only a few brackets end at one place; looking further would make deep nesting quadratic.
    if (!isSpare && this.#open.slice(-8).some((open) => open.type === opener)) {
      while (this.#open.at(-1)?.type !== opener) this.#closeInnermost();
    }
    const top = this.#open.at(-1);
    if (top?.type === opener && !(isSpare && line.indent > top.line.indent)) {
      this.#open.pop();
      this.#output.push(token);
      return;
    }
    this.#excess[opener]++;
    const header =
      this.#output.at(-1)?.type === "newline" ? this.#findHeaderLine(line, top?.line) : undefined;
    if (header)
      this.#output.splice(header.end, 0, missingToken(opener, this.#output[header.end]?.start ?? 0));
    this.#output.push(header ? token : { ...token, type: "invalid", text: `This "${type}" closes nothing.` });
  }

  /** The line above the indented lines that end at `closing`, which is where their opener belongs. */
  #findHeaderLine(closing: Line, enclosing: Line | undefined): Line | undefined {
    const last = this.#lines.length - 2;
    for (let index = last; index >= 0; index--) {
      const line = this.#lines[index];
      if (line && line.indent <= closing.indent) return index < last ? line : undefined;
      if (line === enclosing) break;
    }
    return undefined;
  }

  #closeInnermost(): void {
    const type = this.#open.pop()?.type;
    if (!type) return;
    this.#excess[type]--;
    const newline = this.#output.at(-1)?.type === "newline" ? this.#output.pop() : undefined;
    this.#output.push(missingToken(closerOf[type], newline?.start ?? this.#output.at(-1)?.end ?? 0));
    if (newline) this.#output.push(newline);
  }
}
