import type { Block, Expression, ObjectExpression } from "../../../hcl/ast.js";
import { realign } from "../../../hcl/edit/align.js";
import { removeItem } from "../../../hcl/edit/body.js";
import { removeFromTuple, setObjectItem } from "../../../hcl/edit/collection.js";
import { adaptText, startsLine } from "../../../hcl/edit/layout.js";
import { dedentedSource } from "../../../hcl/edit/source-text.js";
import { syntaxOf } from "../../../hcl/edit/syntax.js";
import { findAttribute, findItem, keyName, literalString } from "../../../hcl/query.js";
import { appendDocument, closingTuple } from "../../../helm/edit/argument.js";
import type { Release } from "../../../helm/release.js";
import { allOrNone } from "../../../text/collections.js";
import { applyEdits, type Edit, insert } from "../../../text/edit.js";
import { SourceFile, textOf } from "../../../text/source.js";
import { type Branch, commentsOf, type Draft, isList, printDraft, putInDraft } from "../draft.js";
import { commentsOn, removeComment } from "./comments.js";
import type { Move } from "./plan.js";
import { writtenEntries, type WrittenEntry } from "./written-entries.js";

/** The text of the release's block after the moves: joined to its last `yamlencode`, then as a new document. */
export function* rewrittenBlocks(release: Release, moves: readonly Move[]): Generator<string> {
  const { file, block } = release.resource.declaration;
  const draft: Branch = new Map();
  for (const { path, expression, written } of moves) {
    const comments = commentsOn(file, written.node).map(dedentedSource);
    putInDraft(draft, path, { expression, comments: comments.filter((text) => !expression.includes(text)) });
  }
  const positions = writtenEntries(block).flatMap(({ node }, position) =>
    moves.some(({ written }) => written.node === node) ? position : [],
  );

  const literal = lastLiteralDocument(block);
  const additions = literal && additionsTo(file, literal, draft, []);
  if (additions) {
    const text = new BlockText(file.path, textOf(file.span(block)));
    for (const addition of additions) add(text, addition);
    yield withoutEntries(text, positions);
  }
  const appended = appendDocument(release, `yamlencode(${printDraft(draft)})`);
  if (!appended) return;
  const text = new BlockText(file.path, textOf(file.span(block)));
  text.change((own) =>
    appended.map((edit) => ({
      ...edit,
      file: own,
      start: edit.start - block.start,
      end: edit.end - block.start,
    })),
  );
  yield withoutEntries(text, positions);
}

/** One block, parsed anew after each change, since edits of neighbouring items overlap. */
class BlockText {
  file: SourceFile;

  constructor(path: string, text: string) {
    this.file = new SourceFile(path, text);
  }

  change(edit: (file: SourceFile, block: Block) => readonly Edit[] | undefined): void {
    const { file } = this;
    const [block] = syntaxOf(file).body.blocks;
    const edits = (block && edit(file, block)) ?? [];
    if (edits.length > 0) this.file = new SourceFile(file.path, applyEdits(file.text, realign(file, edits)));
  }
}

function withoutEntries(text: BlockText, positions: readonly number[]): string {
  for (const position of positions.toReversed()) {
    const changeEntry = (edit: (file: SourceFile, entry: WrittenEntry) => Edit[]) =>
      text.change((file, block) => {
        const entry = writtenEntries(block)[position];
        return entry && edit(file, entry);
      });
    changeEntry((file, { node }) => commentsOn(file, node).map(removeComment));
    changeEntry(removeWritten);
  }
  return text.file.text;
}

function removeWritten(file: SourceFile, { node, list }: WrittenEntry): Edit[] {
  if (!list) return node.kind === "block" ? removeItem(file, node) : [];
  const isLast = list.attribute.value === list.tuple && list.tuple.items.length === 1;
  return isLast ? removeItem(file, list.attribute) : removeFromTuple(file, list.tuple, node);
}

interface Addition {
  /** The keys that lead to the object that gets it. */
  readonly parents: readonly string[];
  readonly key: string;
  readonly draft: Draft;
}

/** Undefined where a key could meet something computed, or the object has no line for each key. */
function additionsTo(
  file: SourceFile,
  object: ObjectExpression,
  branch: Branch,
  parents: readonly string[],
): Addition[] | undefined {
  const isPlain = object.items.every(
    (item) => keyName(item.key) !== undefined && startsLine(file, item.start),
  );
  if (!isPlain || !startsLine(file, object.end - 1)) return undefined;
  const additions = [...branch].map(([step, draft]) => {
    const key = String(step);
    const existing = findItem(object, key)?.value;
    const isMap = draft instanceof Map && !isList(draft);
    if (isMap && existing?.kind === "object") return additionsTo(file, existing, draft, [...parents, key]);
    const isFree = !existing || existing.kind === "literal" || literalString(existing) !== undefined;
    return isFree ? [{ parents, key, draft }] : undefined;
  });
  return allOrNone(additions);
}

function add(text: BlockText, { parents, key, draft }: Addition): void {
  const objectIn = (block: Block) =>
    parents.reduce(
      (object, parent) => asObject(object && findItem(object, parent)?.value),
      lastLiteralDocument(block),
    );
  text.change((file, block) => {
    const object = objectIn(block);
    return object && setObjectItem(file, object, key, printDraft(draft));
  });
  text.change((file, block) => {
    const object = objectIn(block);
    const start = object && findItem(object, key)?.start;
    if (start === undefined) return undefined;
    const lineBreak = file.lineEndAt(start) + file.indentAt(start);
    return commentsOf(draft).map((comment) =>
      insert(file, start, adaptText(file, start, comment) + lineBreak),
    );
  });
}

function lastLiteralDocument(block: Block): ObjectExpression | undefined {
  const last = closingTuple(findAttribute(block.body, "values")?.value)?.items.at(-1);
  return last?.kind === "call" && last.name.text === "yamlencode" ? asObject(last.arguments[0]) : undefined;
}

function asObject(node: Expression | undefined): ObjectExpression | undefined {
  return node?.kind === "object" ? node : undefined;
}
