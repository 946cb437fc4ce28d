import type { Position, Range as LspRange } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Range } from "../text/source.js";

/** A file as the client sees it: under one URI, and with the protocol's lines. */
export class View {
  /** Without the byte order mark that some clients leave in. */
  readonly text: string;
  readonly #markLength: number;

  constructor(readonly document: TextDocument) {
    this.#markLength = document.getText().startsWith("\uFEFF") ? 1 : 0;
    this.text = document.getText().slice(this.#markLength);
  }

  get uri(): string {
    return this.document.uri;
  }

  rangeOf({ start, end }: Range): LspRange {
    return {
      start: this.document.positionAt(start + this.#markLength),
      end: this.document.positionAt(end + this.#markLength),
    };
  }

  offsetAt(position: Position): number {
    return Math.max(this.document.offsetAt(position) - this.#markLength, 0);
  }
}
