import type { Range, SourceFile } from "../text/source.js";
import type { Expression, HclFile, ParseError, Template } from "./ast.js";
import { readFileBody } from "./parser/body.js";
import { areBracketsBalanced, repairBrackets } from "./parser/brackets.js";
import { Cursor } from "./parser/cursor.js";
import { readLoneExpression } from "./parser/expression.js";
import { Scanner } from "./parser/scanner.js";
import { scanCode } from "./parser/scan-code.js";
import { scanBareTemplate } from "./parser/scan-template.js";
import { readTemplate } from "./parser/template.js";
import type { Token } from "./parser/token.js";

/** Never throws: a mistake costs the attribute that it is in, and is listed in `errors`. */
export function parseHcl(source: SourceFile): HclFile {
  const { tokens, comments } = scanWithRecovery(source.text);
  const cursor = new Cursor(tokens);
  return { source, body: readFileBody(cursor), comments, errors: cursor.errors };
}

/** Reads a whole file as `templatefile` does. */
export function parseTemplateFile(source: SourceFile): { template: Template; errors: readonly ParseError[] } {
  const exact = scanBareTemplate(new Scanner(source.text, "exact"));
  const { tokens } = exact.isDamaged ? scanBareTemplate(new Scanner(source.text, "recovering")) : exact;
  const cursor = new Cursor(tokens);
  return { template: readTemplate(cursor, "file"), errors: cursor.errors };
}

export function parseExpression(source: SourceFile): {
  expression: Expression;
  errors: readonly ParseError[];
} {
  const cursor = new Cursor(scanWithRecovery(source.text).tokens);
  return { expression: readLoneExpression(cursor), errors: cursor.errors };
}

/** Indentation is consulted only once the text is known to be broken, so it cannot harm valid code. */
function scanWithRecovery(text: string): { tokens: readonly Token[]; comments: readonly Range[] } {
  const exact = scanCode(new Scanner(text, "exact"));
  if (!exact.isDamaged && areBracketsBalanced(exact.tokens)) return exact;
  const { tokens, comments } = scanCode(new Scanner(text, "recovering"));
  return { tokens: repairBrackets(text, tokens), comments };
}
