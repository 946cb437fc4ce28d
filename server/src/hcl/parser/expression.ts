import type { BinaryOperator, Expression } from "../ast.js";
import { readCall, readObject, readTuple } from "./collections.js";
import type { Cursor } from "./cursor.js";
import { readTemplate } from "./template.js";
import type { Token, TokenType } from "./token.js";
import { readTraversals } from "./traversal.js";

export function readExpression(cursor: Cursor): Expression {
  return cursor.nested(readConditional);
}

/** Reads an expression that is all of the text. */
export function readLoneExpression(cursor: Cursor): Expression {
  cursor.ignoresNewlines = true;
  const expression = readExpression(cursor);
  cursor.expect("end", "the end of the expression");
  return expression;
}

function readConditional(cursor: Cursor): Expression {
  const condition = readBinary(cursor, 1);
  if (!cursor.accept("?")) return condition;
  if (!cursor.grow()) return cursor.invalidFrom(condition.start);
  const whenTrue = readExpression(cursor);
  const whenFalse = cursor.expect(":") ? readExpression(cursor) : cursor.invalidFrom(whenTrue.end);
  return { kind: "conditional", start: condition.start, end: whenFalse.end, condition, whenTrue, whenFalse };
}

// prettier-ignore
const precedences: Readonly<Record<BinaryOperator, number>> = {
  "||": 1,
  "&&": 2,
  "==": 3, "!=": 3,
  "<": 4, "<=": 4, ">": 4, ">=": 4,
  "+": 5, "-": 5,
  "*": 6, "/": 6, "%": 6,
};

const binaryOperators = new Set(Object.keys(precedences));

function isBinaryOperator(type: TokenType): type is BinaryOperator {
  return binaryOperators.has(type);
}

function readBinary(cursor: Cursor, lowestPrecedence: number): Expression {
  let left = readOperand(cursor);
  for (;;) {
    const operator = cursor.peek().type;
    if (!isBinaryOperator(operator) || precedences[operator] < lowestPrecedence) return left;
    cursor.next();
    const right = cursor.beside(() => readBinary(cursor, precedences[operator] + 1));
    if (!cursor.grow()) return cursor.invalidFrom(left.start);
    left = { kind: "binary", start: left.start, end: right.end, operator, left, right };
  }
}

function readOperand(cursor: Cursor): Expression {
  const { type, start } = cursor.peek();
  if (type !== "-" && type !== "!") return readTraversals(cursor, readTerm(cursor));
  cursor.next();
  const operand = cursor.nested(readOperand);
  return { kind: "unary", start, end: operand.end, operator: type, operand };
}

function readTerm(cursor: Cursor): Expression {
  const token = cursor.peek();
  switch (token.type) {
    case "identifier":
      return readNamed(cursor);
    case "number":
      return readNumber(cursor);
    case "template-start":
      return readTemplate(cursor, token.text === '"' ? "quoted" : "heredoc");
    case "[":
      return readTuple(cursor);
    case "{":
      return readObject(cursor);
    case "(": {
      const inner = cursor.enclosed(")", "ignored", () => readExpression(cursor));
      return { kind: "parenthesized", start: token.start, end: cursor.lastEnd, inner };
    }
    default:
      return readMissingTerm(cursor, token);
  }
}

function readMissingTerm(cursor: Cursor, found: Token): Expression {
  cursor.failExpecting("a value");
  if (found.type !== "invalid" && found.type !== "...") return cursor.invalidFrom(cursor.lastEnd);
  return cursor.invalidFrom(cursor.next().start);
}

function readNamed(cursor: Cursor): Expression {
  const { start, end, text } = cursor.next();
  const following = cursor.peek().type;
  if (following === "(" || following === "::") return readCall(cursor, { start, end, text });
  if (text === "true" || text === "false") return { kind: "literal", start, end, value: text === "true" };
  if (text === "null") return { kind: "literal", start, end, value: null };
  return { kind: "identifier", start, end, name: text };
}

export function readNumber(cursor: Cursor): Expression {
  const token = cursor.next();
  const value = Number(token.text);
  if (!Number.isNaN(value)) return { kind: "literal", start: token.start, end: token.end, value };
  cursor.fail(token, "This is not a number. Put it in quotes if it is text.");
  return cursor.invalidFrom(token.start);
}
