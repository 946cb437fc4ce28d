import type { SourceFile } from "../../text/source.js";
import type { Block, Expression, HclFile } from "../ast.js";
import { parseHcl } from "../parse.js";
import { allAttributes, childrenOf } from "../query.js";

const trees = new WeakMap<SourceFile, HclFile>();

/** The one tree of a text, shared by its module and by edits that depend on what surrounds their node. */
export function syntaxOf(file: SourceFile): HclFile {
  let tree = trees.get(file);
  if (!tree) trees.set(file, (tree = parseHcl(file)));
  return tree;
}

export function topLevelBlockAt(file: SourceFile, offset: number): Block | undefined {
  return syntaxOf(file).body.blocks.find((block) => block.start <= offset && offset < block.end);
}

/** The expressions around an offset, outermost first. */
export function expressionsAt(file: SourceFile, offset: number): Expression[] {
  const holds = (node: Expression) => node.start <= offset && offset < node.end;
  const body = topLevelBlockAt(file, offset)?.body ?? syntaxOf(file).body;
  const chain: Expression[] = [];
  let node = allAttributes(body).find(({ value }) => holds(value))?.value;
  for (; node; node = childrenOf(node).find(holds)) chain.push(node);
  return chain;
}
