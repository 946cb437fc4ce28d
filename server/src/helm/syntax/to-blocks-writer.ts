import { spansLines } from "../../hcl/edit/layout.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import { type Range, type SourceFile, textOf } from "../../text/source.js";

/** Writes blocks that replace a range. Offsets tell where a line comes from, so that its comments go along. */
export class BlockWriter {
  readonly #lines: string[] = [];
  #comments: readonly Range[];
  #depth = 0;

  constructor(
    private readonly file: SourceFile,
    replaced: Range,
  ) {
    this.#comments = syntaxOf(file).comments.filter(
      ({ start }) => replaced.start <= start && start < replaced.end,
    );
  }

  get isEmpty(): boolean {
    return this.#lines.length === 0;
  }

  /** The source of an expression, which takes its own comments with it. */
  copy(range: Range): string {
    this.#comments = this.#comments.filter(({ start }) => start < range.start || start >= range.end);
    return dedentedSource(this.file.span(range));
  }

  open(header: string, from?: number): void {
    if (!this.isEmpty && header !== "content {" && !this.#lines.at(-1)?.endsWith("{")) this.#lines.push("");
    this.field(header, from);
    this.#depth++;
  }

  field(text: string, from?: number, to?: number): void {
    if (from !== undefined) this.#writeCommentsBefore(from);
    this.#write(text + this.#trailingComment(to));
  }

  close(to?: number): void {
    if (to !== undefined) this.#writeCommentsBefore(to);
    this.#depth--;
    this.#write(`}${this.#trailingComment(to)}`);
  }

  finish(): string {
    this.#writeCommentsBefore(Infinity);
    return this.#lines.join("\n");
  }

  #trailingComment(offset: number | undefined): string {
    const [next, ...later] = this.#comments;
    if (offset === undefined || !next || spansLines(this.file, offset, next.start)) return "";
    if (!/^[\s,]*$/.test(this.file.text.slice(offset, next.start))) return "";
    this.#comments = later;
    return ` ${textOf(this.file.span(next)).trimEnd()}`;
  }

  #writeCommentsBefore(offset: number): void {
    for (const comment of this.#comments.filter(({ start }) => start < offset)) {
      this.#write(dedentedSource(this.file.span(comment)).trimEnd());
    }
    this.#comments = this.#comments.filter(({ start }) => start >= offset);
  }

  #write(text: string): void {
    const indent = "  ".repeat(this.#depth);
    // The lines of a heredoc are content.
    this.#lines.push(indent + (text.includes("<<") ? text : text.replace(/\n(?=.)/g, `\n${indent}`)));
  }
}
