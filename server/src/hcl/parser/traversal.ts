import type { Expression } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { readExpression, readNumber } from "./expression.js";

/** Reads each `.name`, `[key]` and splat after an expression. */
export function readTraversals(cursor: Cursor, root: Expression): Expression {
  let target = root;
  // The `a` of an `a.*` whose names are being read. Such a splat ends at the first step without a dot.
  let splatted: Expression | undefined;
  while (target.kind !== "invalid") {
    const { type, start } = cursor.peek();
    if (splatted && type !== ".") {
      target = splat(splatted, target);
      splatted = undefined;
    }
    if (type !== "." && type !== "[") return target;
    if (!cursor.grow()) break;
    if (type === "[") {
      target = readBracketStep(cursor, target);
      continue;
    }
    cursor.next();
    if (!splatted && cursor.accept("*")) {
      splatted = target;
      target = { kind: "splat-item", start, end: cursor.lastEnd };
    } else {
      target = readDotStep(cursor, target);
    }
  }
  return target === root && root.kind === "invalid" ? root : cursor.invalidFrom(root.start);
}

function readDotStep(cursor: Cursor, target: Expression): Expression {
  const { start } = target;
  const token = cursor.peek();
  if (token.type !== "number") {
    const name = cursor.expectName("a name");
    return name ? { kind: "get-attribute", start, end: name.end, target, name } : cursor.invalidFrom(start);
  }
  if (token.text.includes("."))
    cursor.fail(token, "Indexes cannot be chained with dots. Write them as [0][1].");
  const key = readNumber(cursor);
  return { kind: "index", start, end: key.end, target, key };
}

function readBracketStep(cursor: Cursor, target: Expression): Expression {
  const { start } = cursor.peek();
  const outerIgnoresNewlines = cursor.ignoresNewlines;
  const key = cursor.enclosed("]", "ignored", () => {
    // HCL looks for `[*]` before it starts to ignore newlines.
    cursor.ignoresNewlines = outerIgnoresNewlines;
    if (cursor.accept("*")) return undefined;
    cursor.ignoresNewlines = true;
    return readExpression(cursor);
  });
  const end = cursor.lastEnd;
  if (key) return { kind: "index", start: target.start, end, target, key };
  const each = cursor.nested(() => readTraversals(cursor, { kind: "splat-item", start, end }));
  return each.kind === "invalid" ? each : splat(target, each);
}

function splat(target: Expression, each: Expression): Expression {
  return { kind: "splat", start: target.start, end: each.end, target, each };
}
