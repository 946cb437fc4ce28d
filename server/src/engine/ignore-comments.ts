import type { Body, HclFile } from "../hcl/ast.js";
import { isJsonFile } from "../hcl/edit/layout.js";
import { descendants } from "../hcl/query.js";
import { isHcl } from "../terraform/modules/file-names.js";
import type { Sources } from "../terraform/sources.js";
import { type Edit, insert } from "../text/edit.js";
import { oncePer } from "../text/once.js";
import { type Range, type SourceFile, type Span, textOf, touches } from "../text/source.js";
import { SpanIndex } from "../text/span-index.js";
import type { Finding } from "./finding.js";

const COMMENT = /(?:#|\/\/|\/\*)[ \t]*tfhelm-ignore:[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/g;
const COMMENT_OR_BLANK_LINE = /^\s*(#|\/\/|\/\*.*\*\/\s*$|$)/;

export interface IgnoreComment {
  readonly start: number;
  readonly rules: readonly string[];
  /** Where each of the rules is named. */
  readonly names: readonly Span[];
  /** Where the list of rules ends. */
  readonly end: number;
  readonly covers: Range;
  /** Whether it follows code on its line. Then it covers that line alone. */
  readonly endsLine: boolean;
}

interface CommentIndex {
  readonly comments: readonly IgnoreComment[];
  readonly covered: SpanIndex<Span & { readonly comment: IgnoreComment }>;
}

const indexByFile = new WeakMap<SourceFile, CommentIndex>();

export function isSilenced(finding: Finding, sources: Sources): boolean {
  return silencers(finding, sources).length > 0;
}

/** A comment above an entry or a release also covers what that takes in from locals and other files. */
export function silencers(finding: Finding, sources: Sources): IgnoreComment[] {
  const covering = ({ file, start }: Span): IgnoreComment[] =>
    indexOf(file, sources)
      .covered.at(file, start)
      .flatMap(({ comment }) => (comment.rules.includes(finding.rule) ? comment : []));
  const aboveContext = finding.context.flatMap(covering).filter(({ endsLine }) => !endsLine);
  return [...covering(finding.at), ...aboveContext];
}

/** The edit for "ignore this line". JSON has no comments. */
export function silence({ at, rule }: Finding, sources: Sources): Edit | undefined {
  const { file } = at;
  if (isJsonFile(file) || file.text === "") return undefined;
  const target = isHcl(file) ? outsideHeredocs(sources.parse(file), at.start) : at.start;
  const { start } = file.lineRangeAt(target);
  const above = commentsIn(file, sources).find(
    ({ covers }) => file.lineRangeAt(covers.start).start === start,
  );
  if (above) return insert(file, above.end, `, ${rule}`);
  return insert(file, start, `${file.indentAt(target)}# tfhelm-ignore: ${rule}${file.lineEndAt(target)}`);
}

export function commentsIn(file: SourceFile, sources: Sources): readonly IgnoreComment[] {
  return indexOf(file, sources).comments;
}

function indexOf(file: SourceFile, sources: Sources): CommentIndex {
  let index = indexByFile.get(file);
  if (!index) {
    const comments = [...file.text.matchAll(COMMENT)].flatMap(
      (match) => readComment(file, match, sources) ?? [],
    );
    const covered = new SpanIndex(comments.map((comment) => ({ ...file.span(comment.covers), comment })));
    indexByFile.set(file, (index = { comments, covered }));
  }
  return index;
}

function readComment(file: SourceFile, match: RegExpExecArray, sources: Sources): IgnoreComment | undefined {
  const tree = isHcl(file) ? sources.parse(file) : undefined;
  const isHclComment = tree && layoutOf(tree).comments.at(file, match.index).length > 0;
  // In HCL it counts as a comment, or as one of the YAML in a heredoc, but not inside a quoted string.
  if (tree && !isHclComment && outsideHeredocs(tree, match.index) === match.index) return undefined;

  const line = file.lineRangeAt(match.index);
  const endsLine = !COMMENT_OR_BLANK_LINE.test(file.text.slice(line.start, match.index));
  const names = ruleNamesIn(file, match);
  const comment = {
    start: match.index,
    rules: names.map(textOf),
    names,
    end: match.index + match[0].length,
    endsLine,
  };
  if (endsLine) return { ...comment, covers: line };

  const below = indentedSection(file, file.positionAt(match.index).line + 1);
  return { ...comment, covers: tree && isHclComment ? codeStartingIn(below, file, tree) : below };
}

function ruleNamesIn(file: SourceFile, match: RegExpExecArray): Span[] {
  const [whole, list = ""] = match;
  const listStart = match.index + whole.length - list.length;
  return Array.from(list.matchAll(/[\w-]+/g), ({ 0: name, index }) =>
    file.span({ start: listStart + index, end: listStart + index + name.length }),
  );
}

/** All that starts on a section's first line, to its end however it is indented. */
function codeStartingIn(section: Range, file: SourceFile, tree: HclFile): Range {
  const firstLine = file.lineRangeAt(section.start);
  const end = layoutOf(tree).endByLine.get(file.positionAt(section.start).line);
  return end === undefined ? section : { start: section.start, end: Math.max(firstLine.end, end) };
}

/** The next line of code with the deeper lines that follow it, which in YAML is a key and its value. */
function indentedSection(file: SourceFile, fromLine: number): Range {
  let section: Range | undefined;
  for (let line = fromLine; line < file.lineStarts.length; line++) {
    const range = file.lineRange(line);
    if (COMMENT_OR_BLANK_LINE.test(file.text.slice(range.start, range.end))) continue;
    if (section && file.indentAt(range.start).length <= file.indentAt(section.start).length) break;
    section = { start: section?.start ?? range.start, end: range.end };
  }
  return section ?? { start: file.text.length, end: file.text.length };
}

function* nodesOf(body: Body): Generator<Range & { readonly kind?: string; readonly style?: string }> {
  for (const attribute of body.attributes) {
    yield attribute;
    yield* descendants(attribute.value);
  }
  for (const block of body.blocks) {
    yield block;
    yield* nodesOf(block.body);
  }
}

/** A comment inside a heredoc would change its text, so such an offset moves to the heredoc's start. */
function outsideHeredocs(tree: HclFile, offset: number): number {
  return layoutOf(tree).heredocs.find((heredoc) => touches(heredoc, offset))?.start ?? offset;
}

/** One walk of a file serves all its comments. */
const layoutOf = oncePer(({ source, body, comments }: HclFile) => {
  const heredocs: Range[] = [];
  const endByLine = new Map<number, number>();
  for (const node of nodesOf(body)) {
    if (node.style === "heredoc") heredocs.push(node);
    const { line } = source.positionAt(node.start);
    endByLine.set(line, Math.max(endByLine.get(line) ?? 0, node.end));
  }
  return { heredocs, endByLine, comments: new SpanIndex(comments.map((range) => source.span(range))) };
});
