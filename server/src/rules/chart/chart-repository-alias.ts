import type { ChartSource } from "../../charts/source.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { setArgument } from "../../helm/edit/argument.js";
import type { Release } from "../../helm/release.js";
import { CUSTOMARY_ALIASES } from "../../knowledge/repositories.js";
import { knownString } from "../../terraform/values/inspect.js";
import { allOrNone } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import { defineRule } from "../rule.js";
import { commandsAround } from "../values/file-suppliers.js";
import { quoted } from "../wording.js";
import { argumentText, atArgument, rewriteArgument, usesPlaceholder } from "./chart-arguments.js";

export const chartRepositoryAlias = defineRule({
  id: "chart-repository-alias",
  severity: "warning",
  docs: {
    what: "Finds charts that are named through a repository alias, such as `stable/nginx-ingress`.",
    why: `An alias exists only on machines where someone ran \`helm repo add\`. Everywhere else, CI included, the run fails with "repo not found". Helm 2 came with the alias \`stable\`, so old examples rely on it.

The fix is offered for customary aliases. A release whose provider has a \`repository_config_path\` is accepted, and so is an alias that a provisioner adds.`,
    bad: `repository = "traefik"
chart      = "traefik"`,
    good: `repository = "https://traefik.github.io/charts"
chart      = "traefik"`,
  },

  *checkValues(release) {
    const source = release.chart.source ?? aliasOfUnknownChart(release);
    if (source?.kind !== "alias" || usesPlaceholder(release, "repository", "chart")) return;
    if (
      release.chart.request()?.credentials.repositoryConfigPath ||
      isDeclaredAsDataSource(release, source.alias) ||
      commandsAround(release.resource.instance).some((text) => text.includes(`repo add ${source.alias} `))
    )
      return;
    const url = CUSTOMARY_ALIASES.get(source.alias);
    const isInChart = !!argumentText(release, "chart")?.chars.includes("/");
    // It can be a folder in a root module that is not at hand.
    const mayBeFolder =
      !release.resource.instance.isDeployable && (isInChart || /chart|helm/i.test(source.alias));
    if (!url && mayBeFolder) return;
    yield {
      ...atArgument(release, isInChart ? "chart" : "repository"),
      message: `This fails with "repo ${source.alias} not found" on any machine that has not run "helm repo add": ${quoted(source.alias)} is a local alias. Set repository to ${url ?? "its URL"}.`,
      fixes: [
        {
          title: `Use ${url}`,
          safe: false,
          edits: url ? withUrl(release, url, source.chart, isInChart) : undefined,
        },
      ],
    };
  },
});

function aliasOfUnknownChart(release: Release): ChartSource | undefined {
  const alias = argumentText(release, "repository")?.chars ?? "";
  const chart = argumentText(release, "chart")?.chars ?? "/";
  return CUSTOMARY_ALIASES.has(alias) && !chart.includes("/") ? { kind: "alias", alias, chart } : undefined;
}

/** Providers before 2 added the alias themselves. The data source has a finding of its own. */
function isDeclaredAsDataSource({ resource }: Release, alias: string): boolean {
  return resource.instance
    .resources("data", "helm_repository")
    .some((data) => knownString(data.argument("name")?.value) === alias);
}

function withUrl(release: Release, url: string, chart: string, isInChart: boolean): Edit[] | undefined {
  if (!isInChart) return rewriteArgument(release, "repository", url);
  const parts = [
    setArgument(release, "repository", quoteString(url)),
    rewriteArgument(release, "chart", chart),
  ];
  return allOrNone(parts);
}
