import type { Expression } from "./syntax.js";
import type { Token } from "./tokens.js";

/** Undefined when the tokens are not one pipeline. The caller bounds their number and nesting. */
export function parsePipeline(tokens: readonly Token[]): Expression | undefined {
  let position = 0;

  const isSign = (text: string, ahead = 0) =>
    tokens[position + ahead]?.kind === "sign" && tokens[position + ahead]?.text === text;
  const atEnd = () => position === tokens.length || isSign(")");

  function pipeline(): Expression | undefined {
    const signAt = isSign(",", 1) ? 3 : 1;
    const declares = isSign(":=", signAt);
    if (!declares && !isSign("=", signAt)) return commands();
    const targets = tokens.slice(position, position + signAt).filter((_, index) => index !== 1);
    if (targets.some((target) => target.kind !== "variable")) return undefined;
    position += signAt + 1;
    const value = commands();
    return value && { kind: "assign", names: targets.map((target) => target.text), declares, value };
  }

  function commands(): Expression | undefined {
    let result = command([]);
    while (result && isSign("|")) {
      position++;
      // Go accepts a pipe with nothing after it.
      if (!atEnd()) result = command([result]);
    }
    return result;
  }

  function command(piped: readonly Expression[]): Expression | undefined {
    const isNamed = tokens[position]?.kind === "word";
    const head = operand();
    const args: Expression[] = [];
    while (head && !atEnd() && !isSign("|")) {
      const arg = operand();
      if (!arg) return undefined;
      args.push(arg);
    }
    args.push(...piped);
    if (!head || args.length === 0) return head;
    if (head.kind === "call" && isNamed) return { kind: "call", name: head.name, args };
    if (head.kind === "field") return { kind: "method", of: head.of, name: head.name, args };
    // Go parses this and objects only if it runs, so charts hold it in branches that nobody takes.
    return { kind: "call", name: "call", args: [head, ...args] };
  }

  function operand(): Expression | undefined {
    let result = term();
    for (
      let next = tokens[position];
      result && next?.kind === "field" && !next.afterSpace;
      next = tokens[++position]
    ) {
      result = { kind: "field", of: result, name: next.text };
    }
    return result;
  }

  function term(): Expression | undefined {
    const token = tokens[position++];
    if (!token) return undefined;
    const { kind, text } = token;
    if (kind === "string") return { kind: "literal", value: text };
    if (kind === "number") return { kind: "literal", value: Number(text) };
    if (kind === "variable") return { kind: "variable", name: text };
    if (kind === "field") return { kind: "field", of: { kind: "variable", name: "." }, name: text };
    if (kind === "sign") return text === "(" ? parenthesized() : undefined;
    if (text === "nil") return { kind: "literal", value: null };
    if (text === "true" || text === "false") return { kind: "literal", value: text === "true" };
    return { kind: "call", name: text, args: [] };
  }

  function parenthesized(): Expression | undefined {
    const inner = pipeline();
    if (!isSign(")")) return undefined;
    position++;
    return inner;
  }

  const result = pipeline();
  return position === tokens.length ? result : undefined;
}
