import type { Finding } from "../../engine/finding.js";

/** The lines, counted from 0, that any finding marks as holding a secret. */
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

  has(path: string, line: number): boolean {
    return this.#linesByPath.get(path)?.has(line) ?? false;
  }
}
