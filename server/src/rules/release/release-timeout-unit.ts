import { isJsonFile } from "../../hcl/edit/layout.js";
import { traversalNames } from "../../hcl/query.js";
import { setArgument } from "../../helm/edit/argument.js";
import { onlyExpression, ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { Argument } from "../../terraform/modules/resource.js";
import { toBool, toNumber } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { type Edit, replace } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { defineRule, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const UNITS: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: HOUR };
const DURATION_PART = /(\d+(?:\.\d+)?) *(ms|s|m|h)(?:ec(?:ond)?s?|in(?:ute)?s?|ours?|r)? */g;
/** No workload is ready sooner, so such a number is likely to mean minutes. */
const MAX_MINUTES = 15;

export const releaseTimeoutUnit = defineRule({
  id: "release-timeout-unit",
  severity: "error",
  docs: {
    what: "Finds a `timeout` that is not given in seconds.",
    why: `Unlike Helm's \`--timeout\`, the argument is a number of seconds. A duration such as \`"5m"\` fails at plan.

A number that looks like milliseconds lets a stuck install hold the run for days, and is reported as \`info\`. One that looks like minutes gets a hint.`,
    bad: 'timeout = "10m"',
    good: "timeout = 600",
  },

  *checkRelease(release) {
    const argument = release.resource.argument("timeout");
    if (!argument) return;
    const at = argument.site;
    const fix = (seconds: number, safe: boolean): ProposedFix[] => [
      { title: `Write ${seconds}`, safe, edits: rewrite(release, argument, seconds) },
    ];
    const number = toNumber(argument.value);
    const text = knownString(argument.value);
    if (number === undefined) {
      if (!text || text.replace(DURATION_PART, "") !== "") return;
      const parts = [...text.matchAll(DURATION_PART)].map(
        ([, count, unit = ""]) => Number(count) * (UNITS[unit] ?? 0),
      );
      const seconds = Math.ceil(parts.reduce((sum, part) => sum + part));
      const message = `Plan will fail: timeout is a number of seconds, and ${quoted(text)} is not a number. Write ${seconds}.`;
      yield { at, message, fixes: fix(seconds, true) };
    } else if (looksLikeMilliseconds(number)) {
      const seconds = Math.round(number / 1000);
      const span =
        number >= 2 * DAY ? `${Math.floor(number / DAY)} days` : `${Math.floor(number / HOUR)} hours`;
      const message = `A stuck install will hold the run for ${span}: timeout counts seconds, not milliseconds. Write ${seconds}.`;
      yield { at, message, severity: "info", fixes: fix(seconds, false) };
    } else if (Number.isInteger(number) && number > 1 && number <= MAX_MINUTES && waits(release)) {
      const message = `Apply will fail unless the release is ready in ${number} seconds: timeout counts seconds, not minutes. For ${number} minutes, write ${number * 60}.`;
      yield { at, message, severity: "hint", fixes: fix(number * 60, false) };
    }
  },
});

/** Whole hours up to a day, and whole days up to a week, are deliberate. */
function looksLikeMilliseconds(number: number): boolean {
  if (number > DAY) return number > 7 * DAY || number % DAY !== 0;
  return number >= 30_000 && number % 1000 === 0 && number % HOUR !== 0;
}

function waits({ resource }: Release): boolean {
  const wait = resource.argument("wait")?.value;
  return !wait || toBool(wait) === true;
}

/** At the literal, unless something else reads it too. */
function rewrite(
  release: Release,
  { value, site, attribute }: Argument,
  seconds: number,
): Edit[] | undefined {
  const { origin } = value;
  if (origin.node === site.node && !/\b(?:var|local|each)\./.test(textOf(site)))
    return setArgument(release, "timeout", String(seconds));
  const isLiteral = origin.node?.kind === "literal" || origin.node?.kind === "template";
  if (!isLiteral || isJsonFile(origin.file)) return undefined;
  const name = traversalNames(attribute.value).join(".");
  const isSoleUse =
    /^var\.[^.]+$/.test(name) &&
    !release.resource.instance.caller &&
    onlyExpression(release.resource.instance.module, (node) => traversalNames(node).join(".") === name);
  return isSoleUse || ownershipOf(release, origin) ? [replace(origin, String(seconds))] : undefined;
}
