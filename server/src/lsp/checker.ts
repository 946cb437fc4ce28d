import type { Engine } from "../engine/engine.js";
import type { Finding } from "../engine/finding.js";
import type { ModuleCheck } from "../engine/module-check.js";
import type { Documents, OpenDocument } from "./documents.js";
import { earlyFindings, MANY_RELEASES } from "./early-findings.js";
import type { Failures } from "./failures.js";
import type { LatestFindings } from "./latest-findings.js";
import type { Publisher } from "./publisher.js";
import { relatedModules } from "./related-modules.js";

/** HashiCorp's parser is costly to start, so it is asked only once typing has stopped. */
const SECOND_OPINION_DELAY_MS = 1500;

/** How long a keystroke or a request may have to wait for its turn, besides the release in hand. */
const TURN_MS = 5;

/** Once the edited document has its findings, the rest waits this long, since the next keystroke would discard it. */
const REST_DELAY_MS = 200;

/**
 * Keeps the findings of the open documents' modules current. It works in short turns of the event loop, on the
 * edited document first, so that other releases and modules hold up neither typing nor requests.
 */
export class Checker {
  readonly #refreshListeners: (() => void)[] = [];
  readonly #settledListeners: (() => void)[] = [];
  #related = new Map<OpenDocument, readonly string[]>();
  #stale = new Set<string>();
  readonly #underWay = new Map<string, ModuleCheck>();
  #edited: OpenDocument | undefined;
  /** The stale modules whose findings in the edited document are new already. */
  readonly #previewed = new Set<string>();
  #hasRested = false;
  #turn: NodeJS.Immediate | undefined;
  #pause: NodeJS.Timeout | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly documents: Documents,
    private readonly findings: LatestFindings,
    private readonly publisher: Publisher,
    private readonly failures: Failures,
  ) {}

  /** Calls back whenever anything that the modules are made from may have changed. */
  onRefresh(listener: () => void): void {
    this.#refreshListeners.push(listener);
  }

  /** Calls back when every module's check is done, so that what needs all releases holds up no diagnostics. */
  onSettled(listener: () => void): void {
    this.#settledListeners.push(listener);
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
    // What is left of the last edit's work is out of date, but its document still comes first.
    this.#edited = this.documents.all.find(({ view }) => view.uri === (first ?? this.#edited)?.view.uri);
    this.#underWay.clear();
    this.#previewed.clear();
    this.#hasRested = false;
    this.findings.keepOnly(this.#stale);
    clearTimeout(this.#pause);
    this.#turn ??= setImmediate(() => this.#takeTurn());
    for (const listener of this.#refreshListeners) listener();
  }

  /** The modules that have, or can have, findings in a document. */
  modulesOf(document: OpenDocument | undefined): string[] {
    if (!document) return [];
    const reaching = this.findings.modulesWithFindingsIn(document.realPath);
    return [...new Set([...(this.#related.get(document) ?? []), ...reaching])];
  }

  /** The findings in a document's present text. */
  findingsIn(document: OpenDocument): Finding[] {
    const directories = this.modulesOf(document);
    const isOutdated = ({ at: { file } }: Finding) =>
      file.path === document.realPath && file.text !== document.view.text;
    for (const directory of directories) {
      if (this.#stale.has(directory)) this.#finish(directory);
      if (this.findings.of(directory).some(isOutdated)) this.#finish(directory);
    }
    return this.findings.shown(directories).filter(({ at }) => at.file.path === document.realPath);
  }

  stop(): void {
    clearImmediate(this.#turn);
    clearTimeout(this.#pause);
  }

  #takeTurn(): void {
    const [directory] = this.#stale;
    if (directory === undefined || this.#advance(directory)) this.#publish();
    this.#turn = undefined;
    if (this.#stale.size === 0) {
      this.#pause = setTimeout(() => void this.#askSecondOpinion(), SECOND_OPINION_DELAY_MS);
      for (const listener of this.#settledListeners) listener();
    } else if (!this.#hasRested && [...this.#stale].every((it) => this.#previewed.has(it))) {
      this.#hasRested = true;
      this.#pause = setTimeout(() => this.#takeTurn(), REST_DELAY_MS);
    } else {
      this.#turn = setImmediate(() => this.#takeTurn());
    }
  }

  /** Tells whether there are new findings to publish. */
  #advance(directory: string): boolean {
    const progress = this.failures.answer(`Checking ${directory}`, () => {
      const check = this.#underWay.get(directory) ?? this.engine.startCheck(directory);
      const isNew = !this.#underWay.has(directory);
      this.#underWay.set(directory, check);
      // A pause lets the loading of charts in, ahead of the diagnostics.
      if (isNew && [...check.unchecked].length < MANY_RELEASES) return "done";
      if (isNew && this.#preview(directory, check)) return "previewed";
      const end = this.engine.host.now() + TURN_MS;
      for (const release of check.unchecked) {
        if (this.engine.host.now() > end) return "paused";
        check.checkRelease(release);
      }
      return "done";
    });
    if (progress === "previewed" || progress === "paused") return progress === "previewed";
    // A check that failed starts over, to fail where the user is told why.
    if (!progress) this.#underWay.delete(directory);
    this.#finish(directory);
    return true;
  }

  #preview(directory: string, check: ModuleCheck): boolean {
    const file = this.#edited?.realPath;
    const before = this.findings.of(directory);
    const early = file === undefined ? undefined : earlyFindings(this.engine, check, file, before);
    if (!early) return false;
    this.findings.set(directory, [...before.filter(({ at }) => at.file.path !== file), ...early]);
    this.#previewed.add(directory);
    // The document may wait for other modules too, so they go ahead of the rest of this one.
    this.#stale.delete(directory);
    this.#stale.add(directory);
    return true;
  }

  #finish(directory: string): void {
    const findings = this.failures.attempt(`Checking ${directory}`, () => {
      const check = this.#underWay.get(directory) ?? this.engine.startCheck(directory);
      return this.engine.reviewOf(check.inspect()).findings;
    });
    this.#stale.delete(directory);
    this.#underWay.delete(directory);
    this.findings.set(directory, findings ?? []);
  }

  #publish(): void {
    const unsettled = new Set<string>();
    for (const directory of this.#stale) {
      const files = [
        ...this.findings.of(directory).map(({ at }) => at.file.path),
        ...[...this.#related].flatMap(([open, related]) =>
          related.includes(directory) ? open.realPath : [],
        ),
      ];
      const previewed = this.#previewed.has(directory) ? this.#edited?.realPath : undefined;
      for (const file of files) if (file !== previewed) unsettled.add(file);
    }
    this.failures.attempt("Publishing", () => this.publisher.publish(this.findings.shown(), unsettled));
  }

  async #askSecondOpinion(): Promise<void> {
    try {
      if (await this.findings.askSecondOpinion()) this.#publish();
    } catch (error) {
      this.failures.logBug("Confirming syntax errors", error);
    }
  }
}
