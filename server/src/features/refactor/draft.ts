import { indentLines } from "../../hcl/edit/layout.js";
import { formatKey } from "../../hcl/edit/quote.js";
import type { ValuesPath } from "../../helm/values/node.js";

/** Values on their way to becoming an HCL object. A branch with numbers for steps is a list. */
export type Draft = Branch | Leaf;
export type Branch = Map<string | number, Draft>;

interface Leaf {
  readonly expression: string;
  readonly comments: readonly string[];
}

const MAX_INLINE_LIST_LENGTH = 80;

/** Replaces whatever is at the path or in its way. */
export function putInDraft(root: Branch, [step, ...rest]: ValuesPath, draft: Draft): void {
  if (step === undefined) return;
  const existing = root.get(step);
  const branch: Branch = existing instanceof Map ? existing : new Map();
  root.set(step, rest.length === 0 ? draft : branch);
  putInDraft(branch, rest, draft);
}

/** With "\n" and two-space indents, and not yet aligned. A leaf's own comments are left to the caller. */
export function printDraft(draft: Draft): string {
  if (!(draft instanceof Map)) return draft.expression;
  if (draft.size === 0) return "{}";
  const members = [...draft];
  if (!isList(draft)) {
    const lines = members.flatMap(([key, member]) => [
      ...commentsOf(member),
      `${formatKey(String(key))} = ${printDraft(member)}`,
    ]);
    return `{\n${indentLines(lines.join("\n"))}\n}`;
  }
  const items = members.sort(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item);
  return printList(items.map((item) => [...commentsOf(item), printDraft(item)].join("\n")));
}

export function printList(items: readonly string[]): string {
  const inline = `[${items.join(", ")}]`;
  if (!inline.includes("\n") && (items.length === 1 || inline.length <= MAX_INLINE_LIST_LENGTH))
    return inline;
  return `[\n${indentLines(items.join(",\n"))},\n]`;
}

export function commentsOf(draft: Draft): readonly string[] {
  return draft instanceof Map ? [] : draft.comments;
}

export function isList(branch: Branch): boolean {
  return typeof branch.keys().next().value === "number";
}
