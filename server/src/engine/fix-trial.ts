import { isAtLeast } from "../rules/rule.js";
import type { Edit } from "../text/edit.js";
import type { Engine } from "./engine.js";
import { distinctFindings, type Finding, type Fix } from "./finding.js";
import { withoutUnsharableFixes } from "./shared-fixes.js";

interface Trial {
  readonly finding: Finding;
  readonly fix: Fix;
}

const outcomes = new WeakMap<Fix, Fix>();

/**
 * Withholds fixes that are wrong for others who share their text, and tries in memory each fix that activates
 * an ignored value. One that brings a new error or warning says so
 * in its title and is no longer preferred. This checks modules again, so call it only to list or apply fixes.
 */
export function withTriedFixes(engine: Engine, untried: readonly Finding[]): Finding[] {
  const findings = withoutUnsharableFixes(engine, untried);
  const trialsByModule = new Map<string, Trial[]>();
  for (const finding of findings) {
    for (const fix of finding.fixes) {
      if (!fix.activates || outcomes.has(fix) || finding.module === undefined) continue;
      trialsByModule.set(finding.module, [...(trialsByModule.get(finding.module) ?? []), { finding, fix }]);
    }
  }
  for (const [module, trials] of trialsByModule) tryInModule(engine, module, trials);
  return findings.map((finding) =>
    finding.fixes.some((fix) => outcomes.has(fix))
      ? { ...finding, fixes: finding.fixes.map((fix) => outcomes.get(fix) ?? fix) }
      : finding,
  );
}

/** Most fixes are harmless, so they are tried together first. */
function tryInModule(engine: Engine, module: string, trials: readonly Trial[]): void {
  const before = findingsOf(engine, module);
  for (const batch of compatibleBatches(trials)) {
    const isHarmless = batch.length > 1 && !newFinding(engine, module, before, batch);
    for (const trial of batch) {
      const { fix } = trial;
      const caused = isHarmless ? undefined : newFinding(engine, module, before, [trial]);
      const consequence = caused?.severity === "error" ? "an error" : "a warning";
      const title = caused ? `${fix.title} (causes ${consequence}: ${caused.rule})` : fix.title;
      outcomes.set(fix, { ...fix, title, preferred: fix.preferred && !caused, activates: false });
    }
  }
}

function compatibleBatches(trials: readonly Trial[]): Trial[][] {
  const batches: Trial[][] = [];
  for (const trial of trials) {
    const batch = batches.find((others) => others.every(({ fix }) => !collide(fix.edits, trial.fix.edits)));
    if (batch) batch.push(trial);
    else batches.push([trial]);
  }
  return batches;
}

export function collide(some: readonly Edit[], others: readonly Edit[]): boolean {
  return some.some((a) => others.some((b) => a.file === b.file && a.start <= b.end && b.start <= a.end));
}

/** A fix moves lines and renames keys, so findings are counted by rule and severity, not matched. */
function newFinding(
  engine: Engine,
  module: string,
  before: readonly Finding[],
  trials: readonly Trial[],
): Finding | undefined {
  const edits = trials.flatMap(({ fix }) => fix.edits);
  const after = engine.withEdits(edits, () => findingsOf(engine, module));
  const count = (findings: readonly Finding[], like: Finding) =>
    findings.filter(({ rule, severity }) => rule === like.rule && severity === like.severity).length;
  return after.find(
    (finding) => isAtLeast(finding.severity, "warning") && count(after, finding) > count(before, finding),
  );
}

/** With those in the baseline, since a fix that renames a key takes it out of there. */
function findingsOf(engine: Engine, module: string): Finding[] {
  return distinctFindings(engine.checkEachInstance(module));
}
