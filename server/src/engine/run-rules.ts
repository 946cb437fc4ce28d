import { releasesIn } from "../helm/module.js";
import type { Release } from "../helm/release.js";
import { findRule, RULES } from "../rules/index.js";
import type { Problem, Rule, RuleContext } from "../rules/rule.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import type { Module } from "../terraform/modules/module.js";
import type { Span } from "../text/source.js";
import { SpanIndex } from "../text/span-index.js";
import type { Config } from "./config.js";
import type { Faults } from "./faults.js";
import { type Finding, type Fix, toFinding, toFixes } from "./finding.js";
import { outsideInstalledModules, withinEntries } from "./installed-findings.js";
import type { Instances } from "./instances.js";
import { flagSecretLines } from "./secret-findings.js";

/** An editor action that belongs to no finding. */
export interface Action {
  readonly at: Span;
  readonly fix: Fix;
}

/** A rule that lacked a chart or failed, and so may have more findings: in one release, or anywhere in the module. */
export interface Doubt {
  readonly rule: string;
  readonly release?: Release | undefined;
}

/** Runs the rules that a config leaves on. One that throws is logged, and costs only its own findings. */
export class RuleRunner {
  /** From all that it has run. */
  readonly doubts: Doubt[] = [];
  readonly #rules: readonly Rule[];

  constructor(
    private readonly config: Config,
    private readonly instances: Instances,
    private readonly faults: Faults,
    private readonly chartMisses: () => number,
  ) {
    this.#rules = RULES.filter((rule) => config.rules.get(rule.id) !== "off");
  }

  findings(module: Module, contexts: readonly RuleContext[]): Finding[] {
    const findings = this.#rules.flatMap((rule) => [
      ...this.#collect(rule, () => rule.checkFiles?.(module)),
      ...contexts.flatMap((context) => this.#checkInstance(rule, context)),
    ]);
    const releases = releasesIn(contexts.map((context) => context.module));
    return flagSecretLines(withoutSuperseded(findings), releases).flatMap((finding) =>
      asConfigured(finding, this.config),
    );
  }

  actions(context: RuleContext): Action[] {
    return this.#rules.flatMap((rule) =>
      context.module.releases
        .flatMap((release) => this.#guarded(rule, () => rule.offer?.(release, context)))
        .flatMap(({ at, fixes }) => toFixes(fixes).map((fix) => ({ at, fix })))
        .filter(({ fix }) => !fix.edits.some(({ file }) => isInstalledPath(file.path))),
    );
  }

  #checkInstance(rule: Rule, context: RuleContext): Finding[] {
    const { instance, releases, templates, standIns } = context.module;
    const findings: Finding[] = [];
    // This runs for each rule and release at each keystroke, and nearly always finds nothing.
    const collect = (check: () => Iterable<Problem> | undefined, release?: Release): void => {
      for (const finding of this.#collect(rule, check, release)) {
        const own = outsideInstalledModules(finding, instance, release);
        const isStandIn = release && standIns.includes(release);
        findings.push(...(isStandIn ? own.flatMap((each) => withinEntries(each, release)) : own));
      }
    };
    if (rule.checkModule) collect(() => rule.checkModule?.(context.module, context));
    if (rule.checkRelease)
      for (const release of releases) collect(() => rule.checkRelease?.(release, context), release);
    if (rule.checkValues) {
      for (const release of [...releases, ...templates, ...standIns])
        collect(() => rule.checkValues?.(release, context), release);
    }
    if (findings.length === 0) return findings;
    const environment = this.instances.environmentOf(instance);
    const seen = {
      instances: [this.instances.keyOf(instance)],
      environments: environment === undefined ? [] : [environment],
    };
    return findings.map((finding) => ({ ...finding, ...seen }));
  }

  #collect(rule: Rule, check: () => Iterable<Problem> | undefined, release?: Release): Finding[] {
    const missesBefore = this.chartMisses();
    const problems = this.#guarded(rule, check);
    if (this.chartMisses() > missesBefore && (!release || (rule.needsChart?.(release) ?? true)))
      this.doubts.push({ rule: rule.id, release });
    return problems.map((problem) => toFinding(rule, problem, release));
  }

  #guarded<T>(rule: Rule, run: () => Iterable<T> | undefined): T[] {
    try {
      return [...(run() ?? [])];
    } catch (error) {
      this.faults.note(`The rule ${rule.id}`, error);
      this.doubts.push({ rule: rule.id });
      return [];
    }
  }
}

/** With the severity that the config gives its rule, or nothing if the rule is off. */
export function asConfigured(finding: Finding, { rules }: Config): Finding[] {
  const severity = rules.get(finding.rule) ?? finding.severity;
  return severity === "off" ? [] : [{ ...finding, severity }];
}

export function withoutSuperseded<Found extends Finding>(findings: readonly Found[]): Found[] {
  const clearer = new Map<string, SpanIndex>();
  for (const { rule, at } of findings) {
    for (const id of findRule(rule)?.supersedes ?? []) {
      const spans = clearer.get(id) ?? new SpanIndex();
      spans.add(at);
      clearer.set(id, spans);
    }
  }
  return findings.filter(({ rule, at }) => !clearer.get(rule)?.meets(at, (other) => overlaps(at, other)));
}

function overlaps(a: Span, b: Span): boolean {
  return a.start === b.start || (a.start < b.end && b.start < a.end);
}
