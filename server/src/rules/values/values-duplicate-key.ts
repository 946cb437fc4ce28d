import type { ObjectItem } from "../../hcl/ast.js";
import { keyName } from "../../hcl/query.js";
import type { DuplicateKey, ValuesDocument } from "../../helm/values/document.js";
import { walk } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { insert, replace } from "../../text/edit.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { placeName } from "../wording.js";
import { checkDocuments, quotedPath } from "./documents.js";
import { misplacedInterpolations } from "./interpolations.js";

export const valuesDuplicateKey = defineRule({
  id: "values-duplicate-key",
  severity: "warning",
  docs: {
    what: "Finds keys that are written twice in one YAML map or encoded object.",
    why: "Helm keeps the last one without a word, and does not merge them: all that is under the first is lost. Where both say the same, or one comes from interpolated text that may be meant to override, this is a hint.",
    bad: "values = [<<-YAML\n  image:\n    tag: v2\n  image:\n    pullPolicy: Always\nYAML\n]",
    good: "values = [<<-YAML\n  image:\n    tag: v2\n    pullPolicy: Always\nYAML\n]",
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      yield* repeatedInObjects(document);
      if (document.duplicates.length === 0 || misplacedInterpolations(document).length > 0) return;
      for (const duplicate of document.duplicates) {
        const { path, earlier, later, sameValue } = duplicate;
        const [first, at] = [earlier.span, later.span];
        if (!first || !at || hasMark(earlier, Mark.placeholder) || hasMark(later, Mark.placeholder)) continue;
        if (!document.certain && areInSeparateIfs(first, at)) continue;
        const name = hasMark(later, Mark.sensitive) ? "This key" : quotedPath(path, document);
        const isLoop = first.file === at.file && first.start === at.start;
        const place = isLoop ? "in an earlier pass of the loop" : placeName(first, at);
        yield {
          at,
          severity: sameValue || isOverride(duplicate) ? "hint" : "warning",
          message: sameValue
            ? `${name} is already set to the same value ${place}. Remove one.`
            : `${name} loses the value that it gets ${place}: Helm keeps only the last of two equal keys. Write it once.`,
          fixes: isLoop ? [] : fixesFor(duplicate, first, at),
        };
      }
    }),
});

/** Two switches that each give the key are not meant to be on together. */
function areInSeparateIfs(first: Span, second: Span): boolean {
  const between = first.file === second.file ? first.file.text.slice(first.end, second.start) : "";
  return /%\{~?\s*endif\b.*%\{~?\s*if\b/s.test(between);
}

/** Terraform, too, keeps the last of two equal keys in an object without a word. */
function* repeatedInObjects({ root }: ValuesDocument): Generator<Problem> {
  for (const { path, node } of root ? walk(root) : []) {
    const { file, node: object } = node.from?.origin ?? {};
    if (!file || object?.kind !== "object") continue;
    const earlier = new Map<string, ObjectItem>();
    for (const item of object.items) {
      const name = keyName(item.key);
      if (name === undefined) continue;
      const first = earlier.get(name);
      earlier.set(name, item);
      if (!first || textOf(file.span(first.value)) === textOf(file.span(item.value))) continue;
      const at = file.span(item.key);
      yield {
        at,
        // Two references can stand for the same value.
        severity: /^(object|tuple|literal|template)$/.test(first.value.kind) ? "warning" : "info",
        message: `${quotedPath([...path, name], node.input)} loses the value that it gets ${placeName(file.span(first.key), at)}: Terraform keeps only the last of two equal keys. Write it once.`,
      };
    }
  }
}

/** A variable that brings whole lines is how some modules let callers override their defaults. */
function isOverride({ later }: DuplicateKey): boolean {
  const passage = later.runs.find(({ text }) => text)?.via?.[0];
  return (
    passage?.value.reference?.target.mode === "variable" &&
    passage.value.kind === "string" &&
    passage.value.text.chars.includes(":")
  );
}

function fixesFor(
  { earlier, later, sameValue }: DuplicateKey,
  firstKey: Span,
  secondKey: Span,
): ProposedFix[] {
  const isWritten = [...earlier.runs, ...later.runs].every(({ quoting, via }) => quoting && !via?.length);
  const [first, second] = [entryAt(firstKey), entryAt(secondKey)];
  if (!isWritten || !first || !second || firstKey.file !== secondKey.file) return [];
  const { file } = firstKey;
  // Directives can switch one of them off, and an alias needs its anchor above it.
  if (/%\{|\s[&*]\w/.test(file.text.slice(first.whole.start, second.whole.end))) return [];

  if (!sameValue && first.childIndent && first.childIndent === second.childIndent) {
    const edits = [
      insert(
        file,
        first.whole.end,
        textOf(second.body).replace(/(?<!\n)$/, file.lineEndAt(first.whole.start)),
      ),
      replace(second.whole, ""),
    ];
    return [{ title: "Merge the two blocks", safe: false, edits }];
  }
  const edits = /(^|\s)#/.test(textOf(first.whole)) ? undefined : [replace(first.whole, "")];
  return [{ title: "Remove the earlier one", safe: true, preferred: sameValue, edits }];
}

/** The source lines of a key that starts its line. `childIndent` is that of the block map under it, if any. */
function entryAt(key: Span) {
  const { file } = key;
  const indent = file.indentAt(key.start);
  const { line, character } = file.positionAt(key.start);
  if (character !== indent.length) return undefined;
  const lineText = (index: number) => textOf(file.span(file.lineRange(index)));
  let last = line;
  for (let next = line + 1; next < file.lineStarts.length; next++) {
    const text = lineText(next);
    if (text.search(/\S/) > indent.length || text.startsWith(`${indent}- `)) last = next;
    else if (/^\s*\$\{/.test(text)) return undefined;
    else if (!/^\s*(#|$)/.test(text)) break;
  }
  const startOf = (index: number) => file.lineStarts[index] ?? file.text.length;
  const whole = file.span({ start: startOf(line), end: startOf(last + 1) });
  const body = file.span({ start: startOf(line + 1), end: whole.end });
  const opensBlock = /^:\s*$/.test(file.text.slice(key.end, body.start));
  const child = /^( +)([^\s#].*)/m.exec(textOf(body));
  const isMap = opensBlock && /^[^-].*:(\s|$)/.test(child?.[2] ?? "");
  return { whole, body, childIndent: isMap ? child?.[1] : undefined };
}
