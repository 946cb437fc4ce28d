import type { Range, SourceFile } from "../text/source.js";
import type { Expression, HclFile, ParseError, Template } from "./ast.js";
import { readFileBody } from "./parser/body.js";
import { areBracketsBalanced, repairBrackets } from "./parser/brackets.js";
import { Cursor } from "./parser/cursor.js";
import { readLoneExpression } from "./parser/expression.js";
import { scanCode } from "./parser/scan-code.js";
import { scanBareTemplate } from "./parser/scan-template.js";
import { Scanner, TooManyTokens } from "./parser/scanner.js";
import { readTemplate } from "./parser/template.js";
import { maximumTokens, type Token } from "./parser/token.js";

/** Never throws: a mistake costs the attribute that it is in, and is listed in `errors`. */
export function parseHcl(source: SourceFile): HclFile {
  return withinTokenLimit(source.text, (text) => {
    const { tokens, comments } = scanWithRecovery(text);
    const cursor = new Cursor(tokens);
    return { source, body: readFileBody(cursor), comments, errors: cursor.errors };
  });
}

/** Reads a whole file as `templatefile` does. */
export function parseTemplateFile(source: SourceFile): { template: Template; errors: readonly ParseError[] } {
  return withinTokenLimit(source.text, (text) => {
    const exact = scanBareTemplate(new Scanner(text, "exact"));
    const { tokens } = exact.isDamaged ? scanBareTemplate(new Scanner(text, "recovering")) : exact;
    const cursor = new Cursor(tokens);
    return { template: readTemplate(cursor, "file"), errors: cursor.errors };
  });
}

export function parseExpression(source: SourceFile): {
  expression: Expression;
  errors: readonly ParseError[];
} {
  const cursor = new Cursor(scanWithRecovery(source.text).tokens);
  return { expression: readLoneExpression(cursor), errors: cursor.errors };
}

/** A text with too many tokens reads as an empty one with an error. */
function withinTokenLimit<Parsed extends Pick<HclFile, "errors">>(
  text: string,
  parse: (text: string) => Parsed,
): Parsed {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TooManyTokens)) throw error;
    const message = `This is not checked: it has more than ${maximumTokens} tokens.`;
    return { ...parse(""), errors: [{ start: 0, end: 0, code: "limit", message }] };
  }
}

/** Indentation is consulted only once the text is known to be broken, so it cannot harm valid code. */
function scanWithRecovery(text: string): { tokens: readonly Token[]; comments: readonly Range[] } {
  const exact = scanCode(new Scanner(text, "exact"));
  if (!exact.isDamaged && areBracketsBalanced(exact.tokens)) return exact;
  const { tokens, comments } = scanCode(new Scanner(text, "recovering"));
  return { tokens: repairBrackets(text, tokens), comments };
}
