import type { Engine } from "../../engine/engine.js";
import type { Finding } from "../../engine/finding.js";
import { declaredSecrets } from "../../features/declared-secrets.js";
import { lineShowsSecret } from "../../knowledge/secret-names.js";
import type { SourceFile, Span } from "../../text/source.js";

/** How far above a `value` or `default` its name is looked for. */
const NAME_DISTANCE = 400;

/** The lines, counted from 0, that hold a secret by a finding's word, by the code's own, or by their look. */
export class SecretLines {
  readonly #linesByPath = new Map<string, Set<number>>();

  constructor(findings: readonly Finding[], declared: readonly Span[] = []) {
    const marked = findings.flatMap(({ at, holdsSecret }) => (holdsSecret ? at : []));
    for (const at of [...marked, ...declared]) {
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

/** For showing the code that some findings are in. */
export function secretLinesAround(engine: Engine, findings: readonly Finding[]): SecretLines {
  const modules = findings.flatMap(({ module }) => module ?? []);
  return new SecretLines(findings, declaredSecrets(engine, modules));
}

/** For showing any code of some modules. */
export function secretLinesIn(engine: Engine, modules: readonly string[]): SecretLines {
  const findings = [...new Set(modules)].flatMap((directory) => engine.checkEachInstance(directory));
  return new SecretLines(findings, declaredSecrets(engine, modules));
}
