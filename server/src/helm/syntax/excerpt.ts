import { syntaxOf } from "../../hcl/edit/syntax.js";
import { applyEdits, type Edit } from "../../text/edit.js";
import { isWithin, type Range, type SourceFile } from "../../text/source.js";

/** A file's text, read with the renamings of the `dynamic` blocks around. */
export class Excerpts {
  constructor(
    readonly file: SourceFile,
    readonly renamings: readonly Edit[] = [],
    /** The loop variables in scope. */
    readonly names: readonly string[] = [],
  ) {}

  /** `edits` have taken in the renamings that they cover. */
  text(range: Range, edits: readonly Edit[] = []): string {
    const renamings = this.renamings.filter(
      (renaming) => isWithin(renaming, range) && !edits.some((edit) => isWithin(renaming, edit)),
    );
    return applyEdits(
      this.file.text.slice(range.start, range.end),
      [...renamings, ...edits].map(({ start, end, text }) => ({
        start: start - range.start,
        end: end - range.start,
        text,
      })),
    );
  }

  inLoop(renamings: readonly Edit[], names: readonly string[]): Excerpts {
    return new Excerpts(this.file, [...this.renamings, ...renamings], [...this.names, ...names]);
  }

  /** The comments that are lost when only `kept` is copied from a range. */
  commentsBeside(range: Range, kept: readonly Range[]): string[] {
    return syntaxOf(this.file)
      .comments.filter((comment) => range.start <= comment.start && comment.start < range.end)
      .filter((comment) => !kept.some((part) => isWithin(comment, part)))
      .map((comment) => this.text(comment).trimEnd());
  }

  /** Joins the lines that are not empty. */
  lines(near: Range, lines: readonly string[]): string {
    return lines.filter(Boolean).join(this.file.lineEndAt(near.start));
  }
}
