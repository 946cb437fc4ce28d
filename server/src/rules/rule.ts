import type { HelmModule } from "../helm/module.js";
import type { Release } from "../helm/release.js";
import type { Module } from "../terraform/modules/module.js";
import type { Sources } from "../terraform/sources.js";
import type { Edit } from "../text/edit.js";
import type { Span } from "../text/source.js";

/** From the most to the least severe. */
export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

/** A rule has one or more of the checks. It need not avoid reporting the same thing twice. */
export interface Rule {
  readonly id: string;
  /** That of its usual finding. */
  readonly severity: Severity;
  readonly docs: RuleDocs;
  /** Rules that see the same mistake less clearly. Their findings are dropped where they overlap this one's. */
  readonly supersedes?: readonly string[];
  /**
   * For a rule that a chart only sharpens: whether it could find more in a release with the chart at hand.
   * Without this, a rule that asks for a chart in vain is taken to have missed findings.
   */
  needsChart?(release: Release): boolean;
  /** Runs on each `helm_release`. */
  checkRelease?(release: Release, context: RuleContext): Iterable<Problem>;
  /** Runs on each `helm_release` and `helm_template`. */
  checkValues?(release: Release, context: RuleContext): Iterable<Problem>;
  /** Runs on each instance of a module that uses Helm. */
  checkModule?(module: HelmModule, context: RuleContext): Iterable<Problem>;
  /** Runs once on every folder of Terraform files, without evaluation. */
  checkFiles?(module: Module): Iterable<Problem>;
  /** Actions for the editor to offer where there is nothing to report. */
  offer?(release: Release, context: RuleContext): Iterable<Offer>;
}

/** Markdown, and examples that the tests run. */
export interface RuleDocs {
  /** One sentence, which also stands in lists of rules. */
  readonly what: string;
  readonly why: string;
  readonly bad: Example;
  readonly good: Example;
  /** How to silence it, where an ignore comment cannot. */
  readonly silencing?: string;
}

/** A module's `main.tf`, or its files by name. Bare arguments stand for a `helm_release` that has them. */
export type Example = string | Readonly<Record<string, string>>;

export interface RuleContext {
  readonly module: HelmModule;
  readonly sources: Sources;
  /** The attributes that the state holds for a release. */
  deployed(release: Release): Readonly<Record<string, unknown>> | undefined;
  /** Another instance's Helm side, such as a caller's or a sibling's. */
  helmModuleOf(instance: HelmModule["instance"]): HelmModule;
}

export interface Problem {
  readonly at: Span;
  /** The consequence, then the cause in the user's own names, then the remedy. Never a secret. */
  readonly message: string;
  /** Where it differs from the rule's. */
  readonly severity?: Severity | undefined;
  readonly fixes?: readonly ProposedFix[] | undefined;
  /** The entry or argument through which the faulty text reaches the release, when `at` is elsewhere. */
  readonly via?: Span | undefined;
  /** The source lines must not be printed. */
  readonly holdsSecret?: boolean | undefined;
}

export interface Offer {
  readonly at: Span;
  readonly fixes: readonly ProposedFix[];
}

export interface ProposedFix {
  readonly title: string;
  /** It cannot change what a working release gets. */
  readonly safe: boolean;
  /** The one to apply unasked. A lone fix is, unless it says otherwise. */
  readonly preferred?: boolean | undefined;
  /** The release starts to get a value that was ignored, so the engine tries the fix before it is offered. */
  readonly activates?: boolean | undefined;
  /** A fix without edits is dropped, so a rule can pass on what an editor function returns. */
  readonly edits: readonly Edit[] | undefined;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}

/** What is wrong, from a helper whose caller knows the place. */
export type Verdict = Omit<Problem, "at">;
