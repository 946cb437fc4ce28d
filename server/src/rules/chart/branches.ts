import type { Release } from "../../helm/release.js";
import type { Argument, ResourceInstance } from "../../terraform/modules/resource.js";
import { withoutAlternatives } from "../../terraform/values/alternatives.js";
import { deepMarks, possibleValues } from "../../terraform/values/inspect.js";
import { unknownValue } from "../../terraform/values/make.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { encloses, textOf } from "../../text/source.js";
import type { Problem } from "../rule.js";
import type { ChartArgument } from "./chart-arguments.js";

const ARGUMENTS: readonly string[] = ["repository", "chart", "version"] satisfies ChartArgument[];

/** Runs a check on a release, and then on each other text that a conditional can give one of the arguments. */
export function* inEachBranch(
  release: Release,
  names: readonly ChartArgument[],
  check: (release: Release) => Iterable<Problem>,
): Generator<Problem> {
  yield* check(release);
  for (const name of names) {
    if (followsCount(release, name)) continue;
    for (const value of writtenBranches(release.resource.argument(name))) {
      for (const problem of check(withBranch(release, name, value))) {
        if (problem.at !== value.origin || (problem.severity ?? "error") !== "error") continue;
        const message = problem.message.replace(
          /^(\w+ will fail)( with the default repository)?/,
          "$1 in this branch",
        );
        yield { ...problem, severity: "warning", message };
      }
    }
  }
}

/** The other branch of the release's own switch is there for when no release is made. */
function followsCount({ resource }: Release, name: ChartArgument): boolean {
  const [count, site] = [resource.argument("count")?.site, resource.argument(name)?.site];
  if (count?.node?.kind !== "conditional" || site?.node?.kind !== "conditional") return false;
  return textOf(count.file.span(count.node.condition)) === textOf(site.file.span(site.node.condition));
}

/** Text from elsewhere may be what the condition tests for, as in `var.v == "latest" ? null : var.v`. */
function writtenBranches(argument: Argument | undefined): Value[] {
  if (!argument?.value.alternatives) return [];
  const { value, site } = argument;
  return possibleValues(value)
    .slice(1)
    .filter(
      (branch) =>
        branch.kind === "string" &&
        // An empty one goes with a release that is switched off.
        branch.text.length > 0 &&
        !hasMark(branch.text, Mark.assumed) &&
        [site, value.origin].some((expression) => encloses(expression, branch.origin)),
    );
}

function withBranch(release: Release, chosen: ChartArgument, branch: Value): Release {
  const resource: ResourceInstance = {
    ...release.resource,
    argument(name) {
      const argument = release.resource.argument(name);
      if (!argument || !ARGUMENTS.includes(name)) return argument;
      if (name === chosen) return { ...argument, value: withoutAlternatives(branch) };
      // The same condition can decide the other arguments too.
      const mayVary = argument.value.alternatives || deepMarks(argument.value) & Mark.assumed;
      return mayVary ? { ...argument, value: unknownValue(argument.site) } : argument;
    },
  };
  return { ...release, resource, chart: release.chart.withArgumentsOf(resource) };
}
