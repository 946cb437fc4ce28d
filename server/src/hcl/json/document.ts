import { parseTree, printParseErrorCode, visit, type Node, type ParseError as JsonError } from "jsonc-parser";
import type { Range } from "../../text/source.js";
import type { Name, ParseError } from "../ast.js";
import { maximumNesting, maximumTokens } from "../parser/token.js";

export interface JsonContext {
  readonly text: string;
  readonly errors: ParseError[];
}

/** Reports only the first mistake, since the library's later ones mostly follow from it. */
export function readDocument({ text: original, errors }: JsonContext): Node | undefined {
  const text = original.replace(/^\uFEFF/, " ");
  const excess = findExcess(text);
  if (excess) {
    const message = `The file is not checked from here on: it has more than ${excess.limit}.`;
    errors.push({ start: excess.offset, end: excess.offset + 1, code: "limit", message });
    return parseTree(text.slice(0, excess.offset));
  }
  const found: JsonError[] = [];
  const root = parseTree(text, found, { disallowComments: true });
  for (const mistake of found.slice(0, 1)) {
    const cause = printParseErrorCode(mistake.error).replace(/\B[A-Z]/g, " $&");
    errors.push({
      ...rangeOf(mistake),
      code: "syntax",
      message: `This is not valid JSON: ${cause.toLowerCase()}.`,
    });
  }
  return root;
}

export function propertiesOf(object: Node): { key: Node; name: Name; value: Node | undefined }[] {
  return (object.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key ? [{ key, name: { ...rangeOf(key), text: String(key.value) }, value }] : [],
  );
}

export function rangeOf({ offset, length }: Pick<Node, "offset" | "length">): Range {
  return { start: offset, end: offset + length };
}

/** The library recurses without a limit, and only an exception stops it. */
function findExcess(text: string): { offset: number; limit: string } | undefined {
  let depth = 0;
  let tokens = 0;
  let excess: { offset: number; limit: string } | undefined;
  const stop = (offset: number, limit: string) => {
    excess = { offset, limit };
    throw new RangeError(limit);
  };
  const enter = (offset: number) => {
    if (++depth > maximumNesting) stop(offset, `${maximumNesting} levels of nesting`);
  };
  const leave = () => {
    depth--;
  };
  // Each `,` and `:` comes with a key or a value.
  const onSeparator = (_: string, offset: number) => {
    if ((tokens += 2) > maximumTokens) stop(offset, `${maximumTokens} tokens`);
  };
  try {
    visit(text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onSeparator,
    });
  } catch (error) {
    if (!excess) throw error;
  }
  return excess;
}
