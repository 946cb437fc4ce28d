import path from "node:path";
import { topLevelBlockAt } from "../../hcl/edit/syntax.js";
import type { Release } from "../../helm/release.js";
import { relativePath } from "../../host/paths.js";
import { rewriteText } from "../../terraform/rewrite.js";
import type { Sources } from "../../terraform/sources.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { nearest } from "../../text/nearest.js";
import { defineRule, type Problem } from "../rule.js";
import { isLocated } from "../values/file-paths.js";
import { isSuppliedLater, possibleSupplier } from "../values/file-suppliers.js";
import { comesFromCaller } from "../values/module-holding.js";
import { quoted } from "../wording.js";
import { inEachBranch } from "./branches.js";
import { argumentText, atArgument, isOwnArgument, lookupFails, rewriteArgument } from "./chart-arguments.js";
import { wrongAddress } from "./wrong-address.js";

const CHART = { "charts/app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.2.3\n" };
const releaseOf = (chart: string): string =>
  `resource "helm_release" "app" {\n  name  = "app"\n  chart = "\${path.module}/${chart}"\n}`;

/** How deep below the module a misplaced chart is looked for. */
const SEARCH_DEPTH = 3;

export const localChartMissing = defineRule({
  id: "local-chart-missing",
  severity: "error",
  supersedes: ["chart-repository-alias", "chart-source-invalid", "chart-version-unpinned"],
  docs: {
    what: "Finds local chart paths that lead to no chart.",
    why: `A relative \`chart\` starts at Terraform's working directory, not at the module. So \`./chart\` is right in a root module, and fails once the module is called from another folder. Start it with \`\${path.module}\`.

Nothing is reported for a path that git ignores, that the code itself writes, or that depends on a root module which is not at hand. One that Terragrunt, a script or another checkout may bring is \`info\`.`,
    bad: { "main.tf": releaseOf("helm/app"), ...CHART },
    good: { "main.tf": releaseOf("charts/app"), ...CHART },
  },

  checkValues: (release, { sources }) => inEachBranch(release, ["chart"], (each) => checkPath(each, sources)),
});

function* checkPath(release: Release, sources: Sources): Generator<Problem> {
  const text = argumentText(release, "chart");
  const { source } = release.chart;
  const { instance, presence } = release.resource;
  if (!text?.isKnown || !source || hasMark(text, Mark.placeholder) || wrongAddress(release)) return;
  const isFound = source.kind === "local" && source.exists;
  const hasNoRepository = !release.resource.argument("repository");
  const given = release.resource.argument("chart")?.value;
  // A caller means its own folder, or the one that a script runs it in.
  const isOwnPath = !!given && !comesFromCaller(given, instance);
  if (
    !isFound &&
    hasNoRepository &&
    isOwnPath &&
    isChart(path.resolve(instance.module.directory, text.chars), sources)
  ) {
    yield fromWorkingDirectory(release, text);
    return;
  }

  if (source.kind !== "local" || source.shadows || isChart(source.path, sources)) return;
  if (isFound && path.basename(source.path) === "Chart.yaml") {
    const edits = rewriteArgument(release, "chart", path.posix.dirname(text.chars));
    yield {
      ...atArgument(release, "chart"),
      message: `${lookupFails(release)}: chart takes the chart's folder, not its Chart.yaml. Leave the file's name out.`,
      fixes: [{ title: "Use the folder", safe: isOwnArgument(release, "chart"), edits }],
    };
    return;
  }
  const mayBeElsewhere = presence === "off" || hasMark(text, Mark.assumed) || !isLocated(text, instance);
  // An empty folder is a git submodule that is not checked out.
  const isSubmodule =
    isFound && sources.stat(source.path)?.kind === "directory" && sources.list(source.path).length === 0;
  if (mayBeElsewhere || isSubmodule || isSuppliedLater(source.path, instance, sources)) return;
  yield missing(release, text, source.path, sources);
}

function isChart(location: string, sources: Sources): boolean {
  if (/\.(tgz|tar\.gz)$/.test(location)) return sources.stat(location)?.kind === "file";
  return !!sources.stat(path.join(location, "Chart.yaml"));
}

function fromWorkingDirectory(release: Release, text: Text): Problem {
  const prefix = /^(\.\/)?/.exec(text.chars)?.[0] ?? "";
  const isOwnLiteral =
    release.resource.argument("chart")?.site.node === release.resource.argument("chart")?.value.origin.node;
  const literal = text.span;
  const isInLocal =
    !!literal &&
    path.dirname(literal.file.path) === release.resource.instance.module.directory &&
    topLevelBlockAt(literal.file, literal.start)?.type.text === "locals";
  const edits =
    isOwnLiteral || isInLocal
      ? rewriteText(text, 0, prefix.length, [{ expression: "path.module" }, "/"])
      : undefined;
  return {
    ...atArgument(release, "chart"),
    message: `${lookupFails(release)}: ${quoted(text)} starts at Terraform's working directory, but the chart is in this module's folder. Start the path with \${path.module}.`,
    fixes: [{ title: "Start the path with ${path.module}", safe: isOwnLiteral, edits }],
  };
}

function missing(release: Release, text: Text, location: string, sources: Sources): Problem {
  const { instance, scope } = release.resource;
  const charts = chartsBelow(instance.module.directory, sources, SEARCH_DEPTH);
  const namesakes = charts.filter(
    (chart) => path.basename(chart) === path.basename(location) || chart.startsWith(location + path.sep),
  );
  const meant = namesakes.length === 1 ? namesakes[0] : similarNeighbour(location, charts);
  const relative = meant && relativePath(scope.workingDirectory, meant);
  const replacement = relative && (text.chars.startsWith("./") ? `./${relative}` : relative);
  // A bare name is looked up in the folder that `repository` gives.
  const shown = quoted(text.chars.includes("/") ? text : relativePath(scope.workingDirectory, location));
  const cause = sources.stat(location) ? `${shown} has no Chart.yaml` : `there is nothing at ${shown}`;
  // A path that leaves the module's tree may be another checkout, which this machine lacks.
  const mayBeAnotherCheckout = !sources.stat(path.dirname(location)) && text.chars.includes("../");
  const supplier = mayBeAnotherCheckout
    ? "another checkout brings it"
    : possibleSupplier(location, instance, sources);
  const condition = supplier && !meant ? ` unless ${supplier}` : "";
  return {
    ...atArgument(release, "chart"),
    severity: condition ? "info" : "error",
    message: `${lookupFails(release)}${condition}: ${cause}.${replacement ? ` There is a chart at ${quoted(replacement)}.` : ""}`,
    fixes: replacement
      ? [
          {
            title: `Use the chart at ${quoted(replacement)}`,
            safe: false,
            edits: rewriteArgument(release, "chart", replacement),
          },
        ]
      : [],
  };
}

function similarNeighbour(location: string, charts: readonly string[]): string | undefined {
  const parent = path.dirname(location);
  const names = charts.filter((chart) => path.dirname(chart) === parent).map((chart) => path.basename(chart));
  const name = nearest(path.basename(location), names);
  return name && path.join(parent, name);
}

function chartsBelow(directory: string, sources: Sources, depth: number): string[] {
  const folders = sources
    .list(directory)
    .filter(({ kind, name }) => kind === "directory" && !name.startsWith(".") && name !== "node_modules");
  return folders.flatMap(({ name }) => {
    const folder = path.join(directory, name);
    if (isChart(folder, sources)) return [folder];
    return depth > 1 ? chartsBelow(folder, sources, depth - 1) : [];
  });
}
