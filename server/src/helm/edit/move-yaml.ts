import type { StringValue } from "../../terraform/values/value.js";
import { applyEdits, type Edit } from "../../text/edit.js";
import { encloses, type Range, textOf } from "../../text/source.js";
import type { Release } from "../release.js";
import { editTo, type KeyMove } from "./key-move.js";
import { yamlSourceOf } from "./yaml-source.js";
import { planRemove, planSet } from "./yaml-splice.js";

/** YAML source, and a twin of the same length that parses because its `${…}` are blanked out. */
interface Draft {
  readonly source: string;
  readonly yaml: string;
}

/** Moves keys of block maps in a heredoc or file, with their values and comments as they are written. */
export function moveInYaml(
  release: Release,
  document: StringValue,
  moves: readonly KeyMove[],
): Edit[] | undefined {
  const { runs } = document.text;
  const span = yamlSourceOf(release, document)?.span;
  if (!span || runs.some(({ quoting, via }) => quoting === "quoted" && !via?.length)) return undefined;
  const { file, end } = span;
  const start = file.lineRangeAt(span.start).start;
  const source = textOf({ file, start, end });
  const blanks = [...new Set(runs.map(({ via }) => via?.[0]?.span))].flatMap((at) =>
    at && encloses(span, at)
      ? [{ start: at.start - start, end: at.end - start, text: "x".repeat(at.end - at.start) }]
      : [],
  );
  const lineEnd = file.lineEndAt(start);
  const moved = moves.reduce<Draft | undefined>((draft, move) => draft && moveOne(draft, move, lineEnd), {
    source,
    yaml: applyEdits(source, blanks),
  });
  return moved && editTo(file, file.text.slice(0, start) + moved.source + file.text.slice(end));
}

function moveOne(draft: Draft, { from, to }: KeyMove, lineEnd: string): Draft | undefined {
  const pair = pairOf(draft.yaml, from)?.[0];
  const splice = planSet(draft.yaml, to);
  const newIndent = splice && /\n( *)[^\n]*$/.exec(splice.before)?.[1];
  const head = pair && /^( *)(?:"[^"]*"|'[^']*'|.*?) *:(?=\s|$)/.exec(draft.yaml.slice(pair.start));
  if (!pair || !splice || newIndent === undefined || !head) return undefined;
  const oldIndent = head[1] ?? "";
  const valueIn = (text: string) => text.slice(pair.start + head[0].length, pair.end).trimEnd();
  // Such text is indented by a number that would have to change too.
  if (newIndent !== oldIndent && /\$\{.*indent\(/.test(valueIn(draft.source))) return undefined;

  const keys = splice.before.trimEnd().replace(/\r?\n/g, lineEnd);
  const lastLine = keys.lastIndexOf("\n");
  const reindent = (text: string) => text.replaceAll(`\n${oldIndent}`, `\n${newIndent}`);
  const above = commentsStart(draft.yaml, pair.start, oldIndent);
  const added = change(draft, [splice], (text) => {
    const comments = reindent(`\n${text.slice(above, pair.start)}`.slice(0, -1));
    return keys.slice(0, lastLine) + comments + keys.slice(lastLine) + reindent(valueIn(text));
  });
  const [own, ...parents] = pairOf(added.yaml, from) ?? [];
  if (!own) return undefined;
  return change(
    added,
    [{ ...own, start: commentsStart(added.yaml, own.start, oldIndent) }, ...parents],
    () => "",
  );
}

/** The comment lines right above a key are about it, unless they open the file. */
function commentsStart(yaml: string, offset: number, indent: string): number {
  const lines = yaml.slice(0, offset).split(/(?<=\n)/);
  const last = lines.findLastIndex((line) => !line.startsWith(`${indent}#`));
  return last < 0 ? offset : lines.slice(0, last + 1).join("").length;
}

/** The lines of a pair with the comment that ends them, and then the parents that would be left empty. */
function pairOf(yaml: string, path: readonly string[]): Range[] | undefined {
  const [own, ...parents] = planRemove(yaml, path) ?? [];
  if (!own) return undefined;
  const comment = /^#.*(\r?\n|$)/.exec(yaml.slice(own.end));
  if (yaml[own.end - 1] === "\n" || !comment) return [own, ...parents];
  return [{ start: yaml.lastIndexOf("\n", own.start) + 1, end: own.end + comment[0].length }, ...parents];
}

function change({ source, yaml }: Draft, ranges: readonly Range[], textFor: (text: string) => string): Draft {
  const changed = (text: string) =>
    applyEdits(
      text,
      ranges.map(({ start, end }) => ({ start, end, text: textFor(text) })),
    );
  return { source: changed(source), yaml: changed(yaml) };
}
