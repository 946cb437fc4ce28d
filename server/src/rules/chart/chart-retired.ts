import type { HelmModule } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import { type ChartAddress, type Retirement, retirementOf } from "../../knowledge/retired-charts.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import { argumentText, atArgument, lookupFails, repositoryOf, rewriteArgument } from "./chart-arguments.js";

const STATES: Readonly<Record<string, string>> = {
  frozen: "has had no updates since",
  moved: "moved in",
  forked: "was forked in",
  "images-withdrawn": "may not start: its default images were withdrawn in",
  "removal-announced": "may stop downloading: its removal from this address was announced in",
};

export const chartRetired = defineRule({
  id: "chart-retired",
  severity: "info",
  supersedes: ["chart-not-found"],
  docs: {
    what: "Finds repositories and charts that have moved or ended.",
    why: `A repository that is gone fails every install, which is an error. A chart that still installs but gets no more fixes is \`info\`, or a hint where it has no successor.

The fix is offered only where the successor holds the same packages. Otherwise versions and values differ, and the move is yours to plan. Where the successor may lack older versions, \`--unsafe-fixes\` leaves a pinned release that still installs alone. The facts come from a built-in table and from the repository's own \`deprecated\` mark.`,
    bad: 'repository = "https://kubernetes-charts.storage.googleapis.com"',
    good: 'repository = "https://charts.example.com"',
  },

  *checkValues(release, { module }) {
    const { name, source } = release.chart;
    if (!source) return yield* goneWithEveryChart(release, module);
    const repository = repositoryOf(release);
    if (!repository || !name) return;
    const record = retirementOf(repository, name);
    // Any other alias can stand for any URL.
    if (record && (source?.kind !== "alias" || ["stable", "incubator"].includes(repository)))
      yield retired(release, name, record, module);
    else if (isDeprecated(release)) {
      yield {
        ...atArgument(release, "chart"),
        severity: "hint",
        message: `${quoted(name)} gets no more updates: its repository marks it as deprecated.`,
      };
    }
  },
});

/** For a chart whose name is unknown. */
function* goneWithEveryChart(release: Release, module: HelmModule): Generator<Problem> {
  const repository = argumentText(release, "repository")?.chars ?? "";
  const record = repository.includes("://") ? retirementOf(repository, "*") : undefined;
  if (record?.status === "gone") yield retired(release, "*", record, module);
}

function retired(release: Release, chart: string, record: Retirement, module: HelmModule): Problem {
  const { status, since, successor, drop_in } = record;
  const hasOwnUrl = !!release.resource.argument("repository") && release.chart.source?.kind !== "alias";
  const edits =
    successor && drop_in && hasOwnUrl && movesAllAlike(release, record, module)
      ? rewriteArgument(release, "repository", successor.repository)
      : undefined;
  const mayLackVersion = !!record.may_lack_versions && !!argumentText(release, "version")?.length;
  const caveat = mayLackVersion ? ["Check that it has this version."] : [];
  const month = since.slice(0, 7);
  const consequence =
    status === "gone"
      ? `${lookupFails(release)}: this repository has served no charts since ${month}`
      : `${quoted(chart)} ${STATES[status] ?? "was retired in"} ${month}`;
  return {
    ...atArgument(release, hasOwnUrl ? "repository" : "chart"),
    severity: status === "gone" ? "error" : successor ? "info" : "hint",
    message: [`${consequence}.`, ...whereItWent(chart, record), ...caveat].join(" "),
    // A release that still installs is not moved unasked to where its version may be missing.
    fixes: [
      {
        title: `Use ${successor?.repository}`,
        safe: false,
        preferred: !mayLackVersion || status === "gone",
        edits,
      },
    ],
  };
}

/** One local or variable can name the repository of several charts, of which only some have moved. */
function movesAllAlike(release: Release, { successor }: Retirement, { releases }: HelmModule): boolean {
  const spanOfUrl = (it: Release) => argumentText(it, "repository")?.runs.find(({ span }) => span)?.span;
  const own = spanOfUrl(release);
  const sharesUrl = (other: Release) => {
    const span = spanOfUrl(other);
    return span?.file === own?.file && span?.start === own?.start;
  };
  return releases
    .filter((other) => other !== release && sharesUrl(other))
    .map((other) => retirementOf(argumentText(other, "repository")?.chars ?? "", other.chart.name ?? "*"))
    .every((other) => other?.drop_in && other.successor?.repository === successor?.repository);
}

function whereItWent(chart: string, { successor, drop_in }: Retirement): string[] {
  if (!successor) return [];
  if (!drop_in) return [`Its successor is ${addressOf(successor, chart)}.`];
  const sameChart = `The same chart is at ${successor.repository}.`;
  // An archive of a dead repository is no place to stay, so the chart's real successor is named too.
  const next = retirementOf(successor.repository, chart)?.successor;
  return next ? [sameChart, `Its successor is ${addressOf(next, chart)}.`] : [sameChart];
}

function addressOf(successor: ChartAddress, chart: string): string {
  const name = successor.chart === "*" ? chart : successor.chart;
  return `${name === "*" ? "" : `${quoted(name)} `}at ${successor.repository}`;
}

function isDeprecated({ chart }: Release): boolean {
  const lookup = chart.versions();
  return lookup?.status === "ready" && lookup.value.complete && !!lookup.value.entries[0]?.deprecated;
}
