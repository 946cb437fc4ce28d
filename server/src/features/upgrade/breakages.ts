import { toFinding } from "../../engine/finding.js";
import { withoutSuperseded } from "../../engine/run-rules.js";
import type { Release } from "../../helm/release.js";
import { sensitiveTextOfRelease } from "../../helm/sensitive-text.js";
import { chartKeyUnread } from "../../rules/chart-values/chart-key-unread.js";
import { chartValueRequired } from "../../rules/chart-values/chart-value-required.js";
import { chartValueSchema } from "../../rules/chart-values/chart-value-schema.js";
import { chartValueShape } from "../../rules/chart-values/chart-value-shape.js";
import { knownChartOf } from "../../rules/chart-values/known-chart.js";
import type { RuleContext, Severity } from "../../rules/rule.js";
import type { Span } from "../../text/source.js";

/** The rules whose verdict depends on the chart's version. */
const CHECKS = [
  { kind: "unread", rule: chartKeyUnread },
  { kind: "required", rule: chartValueRequired },
  { kind: "schema", rule: chartValueSchema },
  { kind: "shape", rule: chartValueShape },
] as const;

export type BreakageKind = (typeof CHECKS)[number]["kind"];

/** A finding that a release gets only with the new version. */
export interface Breakage {
  readonly kind: BreakageKind;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly at: Span;
}

/** The two releases differ only in their chart. Without `before`, every finding counts as new. */
export function newBreakages(before: Release | undefined, after: Release, context: RuleContext): Breakage[] {
  const existing = before ? breakagesByIdentity(before, context) : new Map<string, Breakage>();
  return [...breakagesByIdentity(after, context)]
    .flatMap(([identity, breakage]) => (existing.has(identity) ? [] : breakage))
    .toSorted(({ at: a }, { at: b }) => a.file.path.localeCompare(b.file.path) || a.start - b.start);
}

function breakagesByIdentity(release: Release, context: RuleContext): Map<string, Breakage> {
  const label = knownChartOf(release)?.label ?? "";
  const findings = CHECKS.flatMap(({ kind, rule }) =>
    Array.from(rule.checkValues?.(release, context) ?? [], (problem) => ({
      ...toFinding(rule, problem),
      kind,
    })),
  );
  return new Map(
    withoutSuperseded(findings).map(({ kind, rule, severity, message, at }) => {
      // Only the first sentence states the fault. The advice after it varies with the chart's other keys.
      const [fault] = message.replaceAll(label, "").split(/\. (?=[A-Z])/);
      const shown = sensitiveTextOfRelease(release).hide(message);
      return [[rule, at.file.path, at.start, fault].join("\0"), { kind, rule, severity, message: shown, at }];
    }),
  );
}
