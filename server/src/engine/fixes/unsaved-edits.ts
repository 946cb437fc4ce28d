import { applyEdits, type Edit, editsByFile } from "../../text/edit.js";
import type { Engine } from "../engine.js";
import type { Rewrite } from "./plan.js";

/** Edits that the engine sees as unsaved text, until they are discarded. */
export class UnsavedEdits {
  readonly #changed = new Map<string, Rewrite & { readonly unsaved: string | undefined }>();

  constructor(private readonly engine: Engine) {}

  get rewrites(): Rewrite[] {
    return Array.from(this.#changed.values(), ({ before, after }) => ({ before, after }));
  }

  apply(edits: readonly Edit[]): void {
    for (const [file, own] of editsByFile(this.engine.finish(edits))) {
      const first = this.#changed.get(file.path) ?? {
        before: file,
        unsaved: this.engine.unsavedText(file.path),
      };
      const after = applyEdits(file.text, own);
      this.#changed.set(file.path, { ...first, after });
      this.engine.setUnsavedText(file.path, after);
    }
  }

  discard(): void {
    for (const [path, { unsaved }] of this.#changed) this.engine.setUnsavedText(path, unsaved);
  }
}
