import { limitsPassedIn } from "../../charts/limits.js";
import { failuresOf } from "../../helm/failures.js";
import type { Release } from "../../helm/release.js";
import { repetitionOf } from "../../terraform/modules/declaration.js";
import type { Caller } from "../../terraform/modules/instance.js";
import type { Span } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";

export const analysisLimit = defineRule({
  id: "analysis-limit",
  severity: "info",
  docs: {
    what: "Tells when a release or its chart is too large or too deeply nested to be checked in full.",
    why: `tfhelm bounds the work that it spends on evaluating expressions and on reading YAML and charts, so that no file can hang the editor. What lies past a limit counts as unknown, and mistakes in it go unreported. The limits are tfhelm's own: Terraform and Helm may accept the code.`,
    bad: 'values = ["banner: ${indent(9000000, "a\\nb")}"]',
    good: 'values = ["banner: ${indent(2, "a\\nb")}"]',
  },

  needsChart: () => false,

  *checkValues(release) {
    yield* limitsPassedBy(release);
    yield* limitsOfChart(release);
  },
});

function* limitsOfChart(release: Release): Generator<Problem> {
  const chart = release.chart.load();
  const at = release.resource.argument("chart")?.site ?? release.header;
  if (chart?.status === "unavailable" && chart.cause === "too-large")
    yield { at, message: `The values are not checked against the chart. ${chart.message}` };
  for (const { file, limit } of chart?.status === "ready" ? limitsPassedIn(chart.value) : []) {
    const subject = file ? `its ${quoted(file)} passes` : "its templates pass";
    const message = `The values are only partly checked against the chart: ${subject} one of tfhelm's limits (${limit}).`;
    yield { at, message };
  }
}

/** The limits that leave the release's values incomplete. */
export function* limitsPassedBy(release: Release): Generator<Problem> {
  // One part past a limit makes all that is built on it fail too.
  const [failure] = failuresOf(release, "limit");
  if (failure) yield partlyChecked(release, failure.subject, failure.at, failure.via);
  for (const [{ object }, { limit }] of release.outcomes) {
    if (limit) yield partlyChecked(release, limit, object.origin);
  }
  yield* repeatedTooOften(release);
  for (const { error, site } of release.documents) {
    if (error?.code !== "limit") continue;
    yield { at: error.span, via: site, message: `This item of values is not checked: ${error.message}.` };
  }
}

function partlyChecked({ resource }: Release, limit: string, at: Span, via?: Span): Problem {
  // Without the instance's key, so that all the instances of a block give one finding.
  const message = `${resource.address.replace(/\[.*/s, "")} is only partly checked: this passes one of tfhelm's limits (${limit}).`;
  return { at, via, message };
}

/** The release's own block, and the module calls that lead to it. */
function* repeatedTooOften(release: Release): Generator<Problem> {
  type Block = Pick<Caller, "instance" | "declaration">;
  for (let block: Block | undefined = release.resource; block; block = block.instance.caller) {
    const { instance, declaration } = block;
    const limit = instance.configuration.limits.passed.get(declaration);
    if (!limit) continue;
    const found = repetitionOf(declaration);
    const at = found?.file.span(found.attribute.value) ?? declaration.file.span(declaration.block.type);
    yield partlyChecked(release, limit, at);
  }
}
