import type { Release } from "../helm/release.js";
import { sensitiveTextOfRelease } from "../helm/sensitive-text.js";
import { findRule, RULES } from "../rules/index.js";
import type { Problem, Rule, RuleContext } from "../rules/rule.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import type { Span } from "../text/source.js";
import { SpanIndex } from "../text/span-index.js";
import type { Config } from "./config.js";
import type { Faults } from "./faults.js";
import { type Finding, type Fix, toFinding, toFixes } from "./finding.js";
import { outsideInstalledModules, withinEntries } from "./installed-findings.js";
import type { Instances } from "./instances.js";
import { discreetFixes, withoutSensitiveText } from "./secret-findings.js";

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

/** Each rule runs on each release at each keystroke, and nearly always finds this. */
const NOTHING: readonly never[] = [];

/** Runs the rules that a config leaves on. One that throws is logged, and costs only its own findings. */
export class RuleRunner {
  /** From all that it has run. */
  readonly doubts: Doubt[] = [];
  readonly #rules: readonly Rule[];

  constructor(
    config: Config,
    private readonly instances: Instances,
    private readonly faults: Faults,
    private readonly chartMisses: () => number,
  ) {
    this.#rules = RULES.filter((rule) => config.rules.get(rule.id) !== "off");
  }

  checkFiles(module: Module): Finding[] {
    return this.#run((rule) => rule.checkFiles?.(module));
  }

  checkModule(context: RuleContext): Finding[] {
    const findings = this.#run((rule) => rule.checkModule?.(context.module, context));
    return this.#inInstance(findings, context.module.instance);
  }

  checkRelease(release: Release, context: RuleContext): Finding[] {
    const { instance, standIns } = context.module;
    const isStandIn = standIns.includes(release);
    const installs = !isStandIn && release.resource.mode === "resource";
    const findings = this.#inInstance(
      [
        ...(installs ? this.#run((rule) => rule.checkRelease?.(release, context), release) : []),
        ...this.#run((rule) => rule.checkValues?.(release, context), release),
      ],
      instance,
    );
    return isStandIn ? findings.flatMap((finding) => withinEntries(finding, release)) : findings;
  }

  actions(context: RuleContext): Action[] {
    return this.#rules.flatMap((rule) =>
      context.module.releases
        .flatMap((release) =>
          this.#guarded(rule, () => rule.offer?.(release, context)).flatMap(({ at, fixes }) =>
            discreetFixes(toFixes(fixes), sensitiveTextOfRelease(release)).map((fix) => ({ at, fix })),
          ),
        )
        .filter(({ fix }) => !fix.edits.some(({ file }) => isInstalledPath(file.path))),
    );
  }

  #run(check: (rule: Rule) => Iterable<Problem> | undefined, release?: Release): Finding[] {
    const findings: Finding[] = [];
    for (const rule of this.#rules) {
      const missesBefore = this.chartMisses();
      for (const problem of this.#guarded(rule, check)) findings.push(toFinding(rule, problem, release));
      if (this.chartMisses() > missesBefore && (!release || (rule.needsChart?.(release) ?? true)))
        this.doubts.push({ rule: rule.id, release });
    }
    return findings;
  }

  #inInstance(findings: readonly Finding[], instance: ModuleInstance): Finding[] {
    if (findings.length === 0) return [];
    const environment = this.instances.environmentOf(instance);
    const seen = {
      instances: [{ key: this.instances.keyOf(instance), root: instance.root.module.directory }],
      environments: environment === undefined ? [] : [environment],
    };
    return findings
      .flatMap((finding) => outsideInstalledModules(finding, instance, finding.release))
      .map((finding) => ({ ...withoutSensitiveText(finding, instance), ...seen }));
  }

  #guarded<T>(rule: Rule, run: (rule: Rule) => Iterable<T> | undefined): readonly T[] {
    try {
      const results = run(rule);
      return results ? [...results] : NOTHING;
    } catch (error) {
      this.faults.note(`The rule ${rule.id}`, error);
      this.doubts.push({ rule: rule.id });
      return NOTHING;
    }
  }
}

/** With the severity that the config gives its rule, or nothing if the rule is off. */
export function asConfigured(finding: Finding, { rules }: Config): Finding[] {
  const severity = rules.get(finding.rule) ?? finding.severity;
  return severity === "off" ? [] : [{ ...finding, severity }];
}

const RULE_POSITIONS = new Map(RULES.map(({ id }, position) => [id, position]));

/** Findings in one place come in this order, whichever release was checked first. */
export function inRuleOrder(findings: readonly Finding[]): Finding[] {
  const positionOf = ({ rule }: Finding): number => RULE_POSITIONS.get(rule) ?? 0;
  return findings.toSorted((a, b) => positionOf(a) - positionOf(b));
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
