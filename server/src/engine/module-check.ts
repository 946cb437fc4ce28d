import { releasesIn } from "../helm/module.js";
import type { Release } from "../helm/release.js";
import type { RuleContext } from "../rules/rule.js";
import type { Module } from "../terraform/modules/module.js";
import type { Sources } from "../terraform/sources.js";
import type { Config } from "./config.js";
import type { Finding } from "./finding.js";
import { isSilenced } from "./ignore-comments.js";
import type { Inspection } from "./inspection.js";
import { asConfigured, inRuleOrder, type RuleRunner, withoutSuperseded } from "./run-rules.js";
import { flagSecretLines } from "./secret-findings.js";

export interface CheckSubject {
  readonly directory: string;
  /** Undefined where the folder is not to be checked. */
  readonly module: Module | undefined;
  readonly contexts: readonly RuleContext[];
  readonly config: Config;
  readonly sources: Sources;
}

/**
 * The check of one module, release by release, so that a caller can do those first that it waits for and pause
 * between the others. It holds for the text that it began on.
 */
export class ModuleCheck {
  readonly #unchecked = new Map<Release, RuleContext>();
  readonly #byRelease = new Map<Release, readonly Finding[]>();
  #ofModule: readonly Finding[] | undefined;

  constructor(
    private readonly subject: CheckSubject,
    private readonly runner: RuleRunner,
  ) {
    for (const context of subject.contexts) {
      for (const release of releasesIn([context.module])) this.#unchecked.set(release, context);
    }
  }

  get unchecked(): Iterable<Release> {
    return this.#unchecked.keys();
  }

  checkRelease(release: Release): void {
    const context = this.#unchecked.get(release);
    if (!context) return;
    this.#unchecked.delete(release);
    this.#byRelease.set(release, this.runner.checkRelease(release, context));
  }

  /** Checks the releases that are left, or only some of them, and gives all that was found so far. */
  inspect(includes: (release: Release) => boolean = () => true): Inspection {
    const { directory, contexts, config, sources } = this.subject;
    for (const release of this.unchecked) if (includes(release)) this.checkRelease(release);
    const checked = releasesIn(contexts.map(({ module }) => module)).filter((release) =>
      this.#byRelease.has(release),
    );
    const found = inRuleOrder([
      ...(this.#ofModule ??= this.#checkModule()),
      ...checked.flatMap((release) => this.#byRelease.get(release) ?? []),
    ]);
    const all = flagSecretLines(withoutSuperseded(found), checked)
      .flatMap((finding) => asConfigured(finding, config))
      .filter((finding) => !config.excludes(finding.at.file.path))
      .map((finding) => ({ ...finding, module: directory }));
    const silenced = new Set(all.filter((finding) => isSilenced(finding, sources)));
    return {
      directory,
      findings: all.filter((finding) => !silenced.has(finding)),
      silenced: [...silenced],
      doubts: this.runner.doubts,
      skipsReleases: this.#unchecked.size > 0,
    };
  }

  #checkModule(): Finding[] {
    const { module, contexts } = this.subject;
    return [
      ...(module ? this.runner.checkFiles(module) : []),
      ...contexts.flatMap((context) => this.runner.checkModule(context)),
    ];
  }
}
