import { rewriteText, type TextPiece } from "../../terraform/rewrite.js";
import { Text, type Run } from "../../terraform/values/text.js";
import type { StringValue } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import { encloses, type Range } from "../../text/source.js";
import type { Release } from "../release.js";
import { shapeOf, type NewValue } from "./new-value.js";
import { yamlSourceOf, type YamlSource } from "./yaml-source.js";
import { formatYamlString, planRemove, planSet } from "./yaml-splice.js";

/** Writes a value into YAML text: a heredoc, a quoted string, a template or a plain file. */
export function setInYaml(
  release: Release,
  document: StringValue,
  path: readonly string[],
  value: NewValue,
): Edit[] | undefined {
  const { text } = document;
  const source = yamlSourceOf(release, document);
  const splice = source && planSet(text.chars, path);
  if (!splice || !isLiteral(text, splice.context)) return undefined;
  const scalar = scalarFor(source, value, path.at(-1) ?? "");
  const edits = scalar && rewrite(source, text, splice, [splice.before, scalar.piece, splice.after]);
  return edits && [...edits, ...scalar.edits];
}

export function removeFromYaml(
  release: Release,
  document: StringValue,
  path: readonly string[],
): Edit[] | undefined {
  const source = yamlSourceOf(release, document);
  if (!source) return undefined;
  const edits = planRemove(document.text.chars, path)?.map((range) => {
    const edit = rewrite(source, document.text, range, [])?.[0];
    return edit && withMargin(edit);
  });
  return edits?.every((edit) => edit !== undefined) ? edits : undefined;
}

function scalarFor(
  source: YamlSource,
  value: NewValue,
  key: string,
): { piece: TextPiece; edits: readonly Edit[] } | undefined {
  const shape = shapeOf(value);
  if (shape.kind === "literal") {
    const piece = typeof shape.value === "string" ? formatYamlString(shape.value) : String(shape.value);
    return { piece, edits: [] };
  }
  const binding = source.bind(value.expression, key);
  if (!binding) return undefined;
  const { expression, edits } = binding;
  if (shape.kind === "collection") return { piece: { expression: `jsonencode(${expression})` }, edits };
  return {
    piece: { expression: value.isString ? `jsonencode(tostring(${expression}))` : expression },
    edits,
  };
}

/** As `rewriteText`, but an interpolation in the range is itself replaced, not the text that it brings. */
function rewrite(source: YamlSource, text: Text, range: Range, pieces: TextPiece[]): Edit[] | undefined {
  const quoting = text.runs.find((run) => run.quoting && !run.via?.length)?.quoting;
  const runs: Run[] = [];
  for (const run of text.runs) {
    const span = run.via?.[0]?.span;
    const last = runs.at(-1);
    if (!span) runs.push(run);
    else if (last?.span === span) runs[runs.length - 1] = { ...last, text: last.text + run.text };
    else runs.push({ text: run.text, marks: run.marks, span, quoting, via: run.via });
  }
  const flat = new Text(runs);
  const splitsInterpolation = [...flat.entries()].some(
    ([at, run]) =>
      run.via && [range.start, range.end].some((edge) => at < edge && edge < at + run.text.length),
  );
  const edits = splitsInterpolation ? undefined : rewriteText(flat, range.start, range.end, pieces);
  return edits?.length === 1 && edits.every((edit) => encloses(source.span, edit)) ? edits : undefined;
}

/** A whole line takes a heredoc's margin with it. */
function withMargin(edit: Edit): Edit {
  const { file, start, end } = edit;
  const line = file.lineRangeAt(start);
  const isWholeLine = file.text[end - 1] === "\n" && file.text.slice(line.start, start).trim() === "";
  return isWholeLine ? { ...edit, start: line.start } : edit;
}

function isLiteral(text: Text, { start, end }: Range): boolean {
  return text.slice(start, end).runs.every((run) => run.quoting && !run.via?.length);
}
