import { confirmSyntaxErrors } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { distinctFindings, type Finding } from "../engine/finding.js";
import { syntaxError } from "../rules/terraform/syntax-error.js";
import type { SourceFile } from "../text/source.js";
import type { Documents, OpenDocument } from "./documents.js";
import type { Failures } from "./failures.js";
import type { Publisher } from "./publisher.js";
import { ownModule, relatedModules } from "./related-modules.js";
import { holdsOnlyWhileUntitled } from "./untitled.js";

/** HashiCorp's parser is costly to start, so it is asked only once typing has stopped. */
const SECOND_OPINION_DELAY_MS = 1500;

/**
 * Keeps the findings of the open documents' modules current. It checks one module per turn of the event
 * loop, the edited one first, so that other open modules hold up neither typing nor requests.
 */
export class Checker {
  #showsSyntaxErrors = true;
  readonly #findings = new Map<string, readonly Finding[]>();
  /** Whether HashiCorp's parser accepts a file that the own parser rejects. */
  readonly #secondOpinions = new WeakMap<SourceFile, boolean>();
  readonly #refreshListeners: (() => void)[] = [];
  #related = new Map<OpenDocument, readonly string[]>();
  #stale = new Set<string>();
  #turn: NodeJS.Immediate | undefined;
  #pause: NodeJS.Timeout | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly documents: Documents,
    private readonly publisher: Publisher,
    private readonly failures: Failures,
  ) {}

  set showsSyntaxErrors(shows: boolean) {
    this.#showsSyntaxErrors = shows;
  }

  /** Calls back whenever anything that the modules are made from may have changed. */
  onRefresh(listener: () => void): void {
    this.#refreshListeners.push(listener);
  }

  /** Checks everything again. */
  refresh(first?: OpenDocument): void {
    this.#related = new Map(
      this.documents.all.map((open) => [
        open,
        this.failures.attempt(`Reading ${open.path}`, () => relatedModules(this.engine, open)) ?? [],
      ]),
    );
    this.#stale = new Set([...this.modulesOf(first), ...[...this.#related.values()].flat()]);
    for (const directory of this.#findings.keys()) {
      if (!this.#stale.has(directory)) this.#findings.delete(directory);
    }
    clearTimeout(this.#pause);
    this.#turn ??= setImmediate(() => this.#takeTurn());
    for (const listener of this.#refreshListeners) listener();
  }

  /** The modules that have, or can have, findings in a document. */
  modulesOf(document: OpenDocument | undefined): string[] {
    if (!document) return [];
    const reaching = [...this.#findings]
      .filter(([, findings]) => findings.some(({ at }) => at.file.path === document.realPath))
      .map(([directory]) => directory);
    return [...new Set([...(this.#related.get(document) ?? []), ...reaching])];
  }

  /** The findings in a document's present text. */
  findingsIn(document: OpenDocument): Finding[] {
    const directories = this.modulesOf(document);
    const isOutdated = ({ at: { file } }: Finding) =>
      file.path === document.realPath && file.text !== document.view.text;
    for (const directory of directories) {
      if (this.#stale.has(directory) || this.#findings.get(directory)?.some(isOutdated))
        this.#check(directory);
    }
    return this.#shown(directories).filter(({ at }) => at.file.path === document.realPath);
  }

  stop(): void {
    clearImmediate(this.#turn);
    clearTimeout(this.#pause);
  }

  #takeTurn(): void {
    const [directory] = this.#stale;
    if (directory !== undefined) this.#check(directory);
    this.#publish();
    this.#turn = this.#stale.size > 0 ? setImmediate(() => this.#takeTurn()) : undefined;
    if (!this.#turn) this.#pause = setTimeout(() => void this.#askSecondOpinion(), SECOND_OPINION_DELAY_MS);
  }

  #check(directory: string): void {
    this.#stale.delete(directory);
    const findings = this.failures.attempt(`Checking ${directory}`, () => this.engine.check(directory));
    this.#findings.set(directory, findings?.filter((finding) => !holdsOnlyWhileUntitled(finding)) ?? []);
  }

  #publish(): void {
    const unsettled = new Set<string>();
    for (const directory of this.#stale) {
      for (const { at } of this.#findings.get(directory) ?? []) unsettled.add(at.file.path);
    }
    for (const [{ realPath }, directories] of this.#related) {
      if (directories.some((directory) => this.#stale.has(directory))) unsettled.add(realPath);
    }
    this.failures.attempt("Publishing", () =>
      this.publisher.publish(this.#shown([...this.#findings.keys()]), unsettled),
    );
  }

  /** A module with an open Terraform file shows all its findings; any other only those in open files. */
  #shown(directories: readonly string[]): Finding[] {
    const { all } = this.documents;
    const openModules = new Set(all.map((open) => ownModule(this.engine, open)));
    const openFiles = new Set(all.map(({ realPath }) => realPath));
    const findings = directories.flatMap((directory) =>
      (this.#findings.get(directory) ?? []).filter(
        ({ at }) => openModules.has(directory) || openFiles.has(at.file.path),
      ),
    );
    return distinctFindings(findings).filter(
      ({ rule, at }) =>
        rule !== syntaxError.id || (this.#showsSyntaxErrors && !this.#secondOpinions.get(at.file)),
    );
  }

  async #askSecondOpinion(): Promise<void> {
    try {
      const doubted = this.#shown([...this.#findings.keys()]).filter(
        ({ rule, at }) => rule === syntaxError.id && !this.#secondOpinions.has(at.file),
      );
      const confirmed = new Set((await confirmSyntaxErrors(this.engine, doubted)).map(({ at }) => at.file));
      for (const { at } of doubted) this.#secondOpinions.set(at.file, !confirmed.has(at.file));
      if (doubted.some(({ at }) => !confirmed.has(at.file))) this.#publish();
    } catch (error) {
      this.failures.logBug("Confirming syntax errors", error);
    }
  }
}
