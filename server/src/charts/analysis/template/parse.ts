import { FILE_TOO_LARGE, MAX_FILE_LENGTH } from "../../passed-limit.js";
import { parsePipeline } from "./expression.js";
import type { Block, Definition, Expression, Statement, Template } from "./syntax.js";
import { MAX_ACTION_TOKENS, scanAction, type Token } from "./tokens.js";

/** Of blocks, where each `else if` is one more, and of parentheses. */
export const MAX_TEMPLATE_NESTING = 200;
export const MAX_TEMPLATE_TOKENS = 200_000;
const TOO_DEEP = `${MAX_TEMPLATE_NESTING} levels of nesting`;

/** Parses Go's text/template syntax. It never throws: what it cannot read is left out, and `broken` says so. */
export function parseTemplate(source: string): Template {
  return new TemplateParser(source).parse();
}

/** The `end` or `else` that ended a list of statements. */
interface Closer {
  readonly word: "end" | "else";
  readonly offset: number;
  readonly rest: readonly Token[];
}

class TemplateParser {
  private readonly definitions: Definition[] = [];
  private broken = false;
  private limit: string | undefined;
  private tokenCount = 0;
  private position = 0;
  private nesting = 0;
  private trimsNext = false;
  private openQuote: string | undefined;
  private sawJump = false;

  constructor(private readonly source: string) {}

  parse(): Template {
    const body: Statement[] = [];
    if (this.source.length > MAX_FILE_LENGTH) this.giveUp(FILE_TOO_LARGE);
    while (this.readStatements(body)) this.broken = true;
    const { definitions, broken, limit, tokenCount } = this;
    return { body, definitions, broken, limit, tokenCount };
  }

  private readStatements(into: Statement[]): Closer | undefined {
    const { source } = this;
    while (this.position < source.length) {
      const offset = source.indexOf("{{", this.position);
      const trimsBefore = offset >= 0 && /^-\s/.test(source.slice(offset + 2, offset + 4));
      this.readText(into, offset < 0 ? source.length : offset, trimsBefore);
      if (offset < 0) break;
      const { tokens, end, trimsAfter } = scanAction(source, offset + (trimsBefore ? 4 : 2));
      this.position = end;
      this.trimsNext = trimsAfter;
      if (!tokens) this.broken = true;
      if (!this.isWithinLimits(tokens ?? []) || !tokens?.length) continue;
      const word = wordOf(tokens);
      if (word === "end" || word === "else") return { word, offset, rest: tokens.slice(1) };
      this.readAction(into, tokens, offset);
    }
    return undefined;
  }

  private isWithinLimits(tokens: readonly Token[]): boolean {
    this.tokenCount += tokens.length + 1;
    if (this.tokenCount > MAX_TEMPLATE_TOKENS) this.giveUp(`${MAX_TEMPLATE_TOKENS} tokens`);
    if (tokens.length > MAX_ACTION_TOKENS) this.giveUp(`${MAX_ACTION_TOKENS} tokens in an action`);
    let depth = 0;
    for (const { kind, text } of tokens) {
      if (kind === "sign") depth += Number(text === "(") - Number(text === ")");
      if (depth > MAX_TEMPLATE_NESTING) this.giveUp(TOO_DEEP);
    }
    return !this.limit;
  }

  private giveUp(limit: string): void {
    this.limit ??= limit;
    this.broken = true;
    this.position = this.source.length;
  }

  private readText(into: Statement[], end: number, trimsEnd: boolean): void {
    let text = this.source.slice(this.position, end);
    this.position = end;
    this.followQuotes(text);
    if (this.trimsNext) text = text.trimStart();
    if (trimsEnd) text = text.trimEnd();
    if (text) into.push({ kind: "text", text });
  }

  private followQuotes(text: string): void {
    const lineStart = text.lastIndexOf("\n") + 1;
    if (lineStart > 0) this.openQuote = undefined;
    for (const character of text.slice(lineStart)) {
      if (character === this.openQuote) this.openQuote = undefined;
      else if (character === '"' || character === "'") this.openQuote ??= character;
    }
  }

  private readAction(into: Statement[], tokens: readonly Token[], offset: number): void {
    const word = wordOf(tokens);
    const inQuotes = this.openQuote !== undefined;
    if (word === "if" || word === "with" || word === "range") {
      into.push(this.readBlock(word, tokens.slice(1), offset));
    } else if (word === "break" || word === "continue") {
      this.sawJump = true;
    } else if (word === "define" || word === "block" || word === "template") {
      if (tokens[1]?.kind !== "string") this.broken = true;
      const name = tokens[1]?.text ?? "";
      if (word !== "template") this.readDefinition(name);
      if (word === "define") return;
      const context = tokens.length > 2 ? this.expressionOf(tokens.slice(2)) : NIL;
      const args: Expression[] = [{ kind: "literal", value: name }, context];
      into.push({ kind: "action", offset, inQuotes, expression: { kind: "call", name: "include", args } });
    } else {
      into.push({ kind: "action", offset, inQuotes, expression: this.expressionOf(tokens) });
    }
  }

  private readDefinition(name: string): void {
    const start = this.position;
    const body: Statement[] = [];
    const closer = this.nested(() => this.readStatements(body));
    if (closer?.word !== "end") this.broken = true;
    this.definitions.push({ name, body, text: this.source.slice(start, closer?.offset) });
  }

  private readBlock(kind: Block["kind"], tokens: readonly Token[], offset: number): Block {
    const expression = this.expressionOf(tokens);
    const body: Statement[] = [];
    const otherwise: Statement[] = [];
    const sawJumpOutside = this.sawJump;
    this.sawJump = false;
    let closer = this.nested(() => this.readStatements(body));
    const jumps = this.sawJump;
    this.sawJump = sawJumpOutside || (jumps && kind !== "range");
    if (closer?.word === "else") {
      const { rest, offset: elseOffset } = closer;
      const chained = wordOf(rest);
      if (chained === "if" || chained === "with") {
        this.nested(() => otherwise.push(this.readBlock(chained, rest.slice(1), elseOffset)));
        return { kind, offset, expression, body, otherwise, jumps };
      }
      if (rest.length > 0) this.broken = true;
      closer = this.nested(() => this.readStatements(otherwise));
    }
    if (closer?.word !== "end") this.broken = true;
    return { kind, offset, expression, body, otherwise, jumps };
  }

  private nested<Result>(read: () => Result): Result | undefined {
    if (this.nesting >= MAX_TEMPLATE_NESTING) {
      this.giveUp(TOO_DEEP);
      return undefined;
    }
    this.nesting++;
    const result = read();
    this.nesting--;
    return result;
  }

  private expressionOf(tokens: readonly Token[]): Expression {
    const expression = parsePipeline(tokens);
    if (!expression) this.broken = true;
    return expression ?? NIL;
  }
}

const NIL: Expression = { kind: "literal", value: null };

function wordOf(tokens: readonly Token[]): string | undefined {
  return tokens[0]?.kind === "word" ? tokens[0].text : undefined;
}
