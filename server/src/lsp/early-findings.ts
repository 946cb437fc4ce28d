import type { Engine } from "../engine/engine.js";
import type { Finding } from "../engine/finding.js";
import type { ModuleCheck } from "../engine/module-check.js";
import type { Release } from "../helm/release.js";
import { unusedIgnore } from "../rules/adoption/unused-ignore.js";

/** Fewer releases take too little time to be worth a pause or a second publication. */
export const MANY_RELEASES = 10;

/**
 * The findings in one file of a large module, from the releases that it declares and those that had findings in
 * it `before`. Others can only add to them, so no squiggle blinks. Undefined where it is better to wait for all.
 */
export function earlyFindings(
  engine: Engine,
  check: ModuleCheck,
  file: string,
  before: readonly Finding[],
): Finding[] | undefined {
  const isInFile = ({ at }: Finding): boolean => at.file.path === file;
  const shown = before.filter(isInFile);
  // Only a whole check can tell that a comment silences nothing.
  if (shown.some(({ rule }) => rule === unusedIgnore.id)) return undefined;
  const addresses = new Set(shown.map(({ release }) => release?.address));
  const isAwaited = ({ header, address }: Release): boolean =>
    header.file.path === file || addresses.has(address);
  const releases = [...check.unchecked];
  const awaited = releases.filter(isAwaited).length;
  if (awaited === 0 || releases.length - awaited < MANY_RELEASES) return undefined;
  return engine.reviewOf(check.inspect(isAwaited)).findings.filter(isInFile);
}
