import { isHcl } from "../../terraform/modules/file-names.js";
import type { SourceFile } from "../../text/source.js";
import { checkNow, withChartData } from "../check-paths.js";
import type { Engine } from "../engine.js";
import type { Finding, Fix } from "../finding.js";
import type { Selection } from "../selection.js";
import { chooseCompatible } from "./choice.js";
import { UnsavedEdits } from "./unsaved-edits.js";
import { withTriedFixes } from "./trial.js";

/** A fix can uncover another finding, and fixes that touch take turns. Ones that undo each other end here. */
const MAX_ROUNDS_WITHOUT_PROGRESS = 50;

export interface Rewrite {
  readonly before: SourceFile;
  readonly after: string;
}

export interface FixResult {
  readonly rewrites: readonly Rewrite[];
  /** The findings whose fix was applied. */
  readonly fixed: readonly Finding[];
}

export interface VettedFixResult extends FixResult {
  readonly refused: readonly { readonly path: string; readonly reason: string }[];
}

export type FixFilter = (fix: Fix, finding: Finding) => boolean;

/** Applies preferred fixes until none is left, in memory. The engine is as before when it returns. */
export function planFixes(engine: Engine, find: () => readonly Finding[], allows: FixFilter): FixResult {
  const unsaved = new UnsavedEdits(engine);
  const fixed: Finding[] = [];
  try {
    let fewest = Infinity;
    for (let idleRounds = 0; idleRounds < MAX_ROUNDS_WITHOUT_PROGRESS;) {
      // Trying a fix can make it unsafe.
      const fixable = withAllowedFix(withTriedFixes(engine, withAllowedFix(find(), allows)), allows);
      idleRounds = fixable.length < fewest ? 0 : idleRounds + 1;
      fewest = Math.min(fewest, fixable.length);
      const chosen = chooseCompatible(engine.sources, fixable);
      if (chosen.length === 0) break;
      for (const { finding } of chosen) fixed.push(finding);
      unsaved.apply(chosen.flatMap((choice) => choice.edits));
    }
  } finally {
    unsaved.discard();
  }
  return { rewrites: unsaved.rewrites.filter(({ before, after }) => before.text !== after), fixed };
}

/** As `planFixes`, without any fix that touches a file whose result HashiCorp's parser does not accept. */
export async function planVettedFixes(
  engine: Engine,
  selection: Selection,
  allows: FixFilter,
): Promise<VettedFixResult> {
  const refused: { path: string; reason: string }[] = [];
  const isOpen: FixFilter = (fix, finding) =>
    allows(fix, finding) && !fix.edits.some(({ file }) => refused.some(({ path }) => path === file.path));
  for (;;) {
    const result = await withChartData(engine, () =>
      planFixes(engine, () => checkNow(engine, selection), isOpen),
    );
    const refusedBefore = refused.length;
    for (const rewrite of result.rewrites) {
      const reason = await whyNotValid(engine, rewrite);
      if (reason) refused.push({ path: rewrite.before.path, reason });
    }
    if (refused.length === refusedBefore) return { ...result, refused };
  }
}

export async function whyNotValid(engine: Engine, { before, after }: Rewrite): Promise<string | undefined> {
  if (!isHcl(before)) return undefined;
  const verdict = await engine.host.checkHcl(after);
  if (verdict.status === "valid") return undefined;
  return verdict.status === "invalid" ? `the result would not parse: ${verdict.message}` : verdict.reason;
}

/** Writes a file whole or not at all, and not over a change made since it was read. */
export async function saveRewrite(engine: Engine, { before, after }: Rewrite): Promise<void> {
  const { files } = engine.host;
  if (new TextDecoder().decode(files.read(before.path)) !== before.text)
    throw new Error("it changed during the run");
  await files.write(before.path, (before.hasByteOrderMark ? "\uFEFF" : "") + after);
  engine.changedOnDisk(before.path);
}

function withAllowedFix(findings: readonly Finding[], allows: FixFilter): Finding[] {
  return findings.filter((finding) => finding.fixes.some((fix) => fix.preferred && allows(fix, finding)));
}
