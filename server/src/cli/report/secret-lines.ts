import type { Finding } from "../../engine/finding.js";
import { lineShowsSecret } from "../../knowledge/secret-names.js";
import type { SourceFile } from "../../text/source.js";

/** How far above a `value` or `default` its name is looked for. */
const NAME_DISTANCE = 400;

/** The lines, counted from 0, that any finding marks as holding a secret, or that look as if they do. */
export class SecretLines {
  readonly #linesByPath = new Map<string, Set<number>>();

  constructor(findings: readonly Finding[]) {
    for (const { at, holdsSecret } of findings) {
      if (!holdsSecret) continue;
      const lines = this.#linesByPath.get(at.file.path) ?? new Set();
      const last = at.file.positionAt(Math.max(at.start, at.end - 1)).line;
      for (let line = at.file.positionAt(at.start).line; line <= last; line++) lines.add(line);
      this.#linesByPath.set(at.file.path, lines);
    }
  }

  has(file: SourceFile, line: number): boolean {
    if (this.#linesByPath.get(file.path)?.has(line)) return true;
    const { start, end } = file.lineRangeAt(file.offsetAt({ line, character: 0 }));
    return lineShowsSecret(
      file.text.slice(start, end),
      file.text.slice(Math.max(start - NAME_DISTANCE, 0), start),
    );
  }
}
