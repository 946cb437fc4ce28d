import type { Release } from "../../helm/release.js";
import { isAtLeast } from "../../rules/rule.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import { append, groupBy } from "../../text/collections.js";
import { identityOfEdits } from "../../text/edit.js";
import { once } from "../../text/once.js";
import { encloses } from "../../text/source.js";
import { SpanIndex } from "../../text/span-index.js";
import type { Engine } from "../engine.js";
import { distinctFindings, type Finding, type Fix } from "../finding.js";
import { withFixesSafeForUnseenCallers } from "./libraries.js";
import { withoutUnsharableFixes } from "./shared.js";

interface Trial {
  readonly finding: Finding;
  readonly fix: Fix;
}

/** They have the same edits. */
type EqualTrials = readonly [Trial, ...Trial[]];

const outcomes = new WeakMap<Fix, Fix>();

/**
 * Withholds fixes that are wrong for others who share their text, and tries in memory each fix that activates
 * an ignored value. One that brings a new error or warning says so in its title and is no longer preferred.
 * This checks modules again, so call it only to list or apply fixes.
 */
export function withTriedFixes(engine: Engine, untried: readonly Finding[]): Finding[] {
  const findings = withFixesSafeForUnseenCallers(engine, withoutUnsharableFixes(engine, untried));
  const trialsByModule = new Map<string, Trial[]>();
  for (const finding of findings) {
    for (const fix of finding.fixes) {
      if (!fix.activates || outcomes.has(fix) || finding.module === undefined) continue;
      append(trialsByModule, finding.module, { finding, fix });
    }
  }
  for (const [module, trials] of trialsByModule) tryInModule(engine, module, trials, findings);
  return findings.map((finding) =>
    finding.fixes.some((fix) => outcomes.has(fix))
      ? { ...finding, fixes: finding.fixes.map((fix) => outcomes.get(fix) ?? fix) }
      : finding,
  );
}

/**
 * Most fixes are harmless, so they are tried together first, and then by halves. Findings in the baseline count,
 * since a fix that renames a key takes it out of there.
 */
function tryInModule(
  engine: Engine,
  module: string,
  trials: readonly Trial[],
  known: readonly Finding[],
): void {
  const affected = affectedReleases(trials);
  const findings = () => distinctFindings(engine.startCheck(module).inspect(affected).findings);
  const before = once(() => countByKind(findings()));
  // Those at hand are some of the findings before, which is mostly enough to clear a fix without another check.
  const atLeast = countByKind(
    distinctFindings(known.filter((it) => it.module === module && (!it.release || affected(it.release)))),
  );
  // A loop gives many findings with one and the same fix.
  const batches = compatibleBatches(groupBy(trials, ({ fix }) => identityOfEdits(fix.edits)));
  for (const batch of batches) {
    const after = engine.withEdits(
      batch.flatMap(([{ fix }]) => fix.edits),
      findings,
    );
    const caused = newFinding(atLeast, after) && newFinding(before(), after);
    if (caused && batch.length > 1) {
      const half = batch.length >> 1;
      batches.push(batch.slice(0, half), batch.slice(half));
      continue;
    }
    for (const { fix } of batch.flat()) {
      const consequence = caused?.severity === "error" ? "an error" : "a warning";
      const title = caused ? `${fix.title} (causes ${consequence}: ${caused.rule})` : fix.title;
      outcomes.set(fix, { ...fix, title, preferred: fix.preferred && !caused, activates: false });
    }
  }
}

/** An edit inside a release's block changes only that block's instances. Any other can reach all. */
function affectedReleases(trials: readonly Trial[]): (release: Release) => boolean {
  const names = new Set<string>();
  for (const { finding, fix } of trials) {
    const declaration = finding.release?.resource.declaration;
    const block = declaration?.file.span(declaration.block);
    if (!declaration || !block || !fix.edits.every((edit) => encloses(block, edit))) return () => true;
    names.add(declaredName(declaration));
  }
  return ({ resource }) => names.has(declaredName(resource.declaration));
}

function compatibleBatches(groups: readonly EqualTrials[]): EqualTrials[][] {
  const batches: { readonly groups: EqualTrials[]; readonly taken: SpanIndex }[] = [];
  for (const group of groups) {
    const { edits } = group[0].fix;
    let batch = batches.find(({ taken }) => !edits.some((edit) => taken.meets(edit)));
    if (!batch) batches.push((batch = { groups: [], taken: new SpanIndex() }));
    batch.groups.push(group);
    for (const edit of edits) batch.taken.add(edit);
  }
  return batches.map((batch) => batch.groups);
}

/** A fix moves lines and renames keys, so findings are counted by rule and severity, not matched. */
function newFinding(
  countsBefore: ReadonlyMap<string, number>,
  after: readonly Finding[],
): Finding | undefined {
  const countsAfter = countByKind(after);
  return after.find(
    (finding) =>
      isAtLeast(finding.severity, "warning") &&
      (countsAfter.get(kindOf(finding)) ?? 0) > (countsBefore.get(kindOf(finding)) ?? 0),
  );
}

function countByKind(findings: readonly Finding[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of findings.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

function kindOf({ rule, severity }: Finding): string {
  return `${rule} ${severity}`;
}
