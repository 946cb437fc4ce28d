import { confirmSyntaxErrors } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { distinctFindings, type Finding } from "../engine/finding.js";
import { syntaxError } from "../rules/terraform/syntax-error.js";
import type { SourceFile } from "../text/source.js";
import type { Documents } from "./documents.js";
import { ownModule } from "./related-modules.js";
import { holdsOnlyWhileUntitled } from "./untitled.js";

/** What the last check of each module found, and which of that the editor shows. */
export class LatestFindings {
  showsSyntaxErrors = true;
  readonly #byModule = new Map<string, readonly Finding[]>();
  /** Whether HashiCorp's parser accepts a file that the own parser rejects. */
  readonly #secondOpinions = new WeakMap<SourceFile, boolean>();

  constructor(
    private readonly engine: Engine,
    private readonly documents: Documents,
  ) {}

  of(directory: string): readonly Finding[] {
    return this.#byModule.get(directory) ?? [];
  }

  set(directory: string, findings: readonly Finding[]): void {
    this.#byModule.set(
      directory,
      findings.filter((finding) => !holdsOnlyWhileUntitled(finding)),
    );
  }

  keepOnly(directories: ReadonlySet<string>): void {
    for (const directory of this.#byModule.keys()) {
      if (!directories.has(directory)) this.#byModule.delete(directory);
    }
  }

  modulesWithFindingsIn(file: string): string[] {
    return [...this.#byModule]
      .filter(([, findings]) => findings.some(({ at }) => at.file.path === file))
      .map(([directory]) => directory);
  }

  /** A module with an open Terraform file shows all its findings; any other only those in open files. */
  shown(directories: readonly string[] = [...this.#byModule.keys()]): Finding[] {
    const { all } = this.documents;
    const openModules = new Set(all.map((open) => ownModule(this.engine, open)));
    const openFiles = new Set(all.map(({ realPath }) => realPath));
    const findings = directories.flatMap((directory) =>
      this.of(directory).filter(({ at }) => openModules.has(directory) || openFiles.has(at.file.path)),
    );
    return distinctFindings(findings).filter(
      ({ rule, at }) =>
        rule !== syntaxError.id || (this.showsSyntaxErrors && !this.#secondOpinions.get(at.file)),
    );
  }

  /** Has HashiCorp's parser judge the syntax errors that are shown, and tells whether any are withdrawn. */
  async askSecondOpinion(): Promise<boolean> {
    const doubted = this.shown().filter(
      ({ rule, at }) => rule === syntaxError.id && !this.#secondOpinions.has(at.file),
    );
    const confirmed = new Set((await confirmSyntaxErrors(this.engine, doubted)).map(({ at }) => at.file));
    for (const { at } of doubted) this.#secondOpinions.set(at.file, !confirmed.has(at.file));
    return doubted.some(({ at }) => !confirmed.has(at.file));
  }
}
