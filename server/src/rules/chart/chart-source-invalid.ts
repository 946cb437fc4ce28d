import type { MalformedCause } from "../../charts/source.js";
import { removeItem } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import type { Release } from "../../helm/release.js";
import { isOciOnlyHost, isWebPage } from "../../knowledge/repositories.js";
import { HOLE } from "../../terraform/values/text.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import {
  argumentText,
  atArgument,
  type ChartArgument,
  lookupFails,
  rewriteArgument,
  usesPlaceholder,
} from "./chart-arguments.js";

/** An address with a path or a port, on Azure, or named like a registry may as well lack `oci://`. */
const MAY_BE_REGISTRY = /[/:]|azurecr\.io$|^(registry|harbor|oci)\./;

export const chartSourceInvalid = defineRule({
  id: "chart-source-invalid",
  severity: "error",
  supersedes: ["chart-not-found", "chart-repository-alias", "chart-version-unpinned"],
  docs: {
    what: "Finds a `repository` and `chart` that cannot lead to a chart.",
    why: `With an HTTP repository, Helm fetches \`REPOSITORY/index.yaml\` and looks \`chart\` up in it word for word. So these fail:

- a chart written as \`alias/name\`, as on the command line
- a source code page, or a URL that already ends in \`index.yaml\`
- an OCI registry without \`oci://\`
- a chart name with no repository, or a repository that is an absolute path`,
    bad: `repository = "https://argoproj.github.io/argo-helm"
chart      = "argo/argo-cd"`,
    good: `repository = "https://argoproj.github.io/argo-helm"
chart      = "argo-cd"`,
  },

  *checkValues(release) {
    const { source } = release.chart;
    if (usesPlaceholder(release, "repository", "chart") || !release.resource.argument("chart")) return;
    const fault =
      wrongUrl(release) ??
      registryInChart(release) ??
      (source?.kind === "malformed" ? malformed(release, source.cause) : undefined);
    if (!fault) return;
    const { argument, cause, replacement, fixes } = fault;
    const edits = replacement === undefined ? undefined : rewriteArgument(release, argument, replacement);
    yield {
      ...atArgument(release, argument),
      message: `${lookupFails(release)}: ${cause}`,
      fixes: fixes ?? [
        { title: `Change ${argument} to ${quoted(replacement ?? "")}`, safe: !fault.isGuess, edits },
      ],
    };
  },
});

interface Fault extends Pick<Problem, "fixes"> {
  readonly argument: ChartArgument;
  readonly cause: string;
  readonly replacement?: string | undefined;
  readonly isGuess?: boolean;
}

/** A whole OCI reference in `chart`, which Helm takes for a path or an archive without its scheme. */
export function registryInChart(release: Release): Fault | undefined {
  const { source } = release.chart;
  if (release.resource.argument("repository") || (source?.kind === "local" && source.exists))
    return undefined;
  const written = argumentText(release, "chart")?.chars ?? "";
  const [, scheme = "", host = ""] = /^(https?:\/\/)?([^/]*)\//.exec(written) ?? [];
  if (!isOciOnlyHost(host.replaceAll(HOLE, "0"))) return undefined;
  return {
    argument: "chart",
    cause: `${host.replaceAll(HOLE, "…")} is an OCI registry. Start chart with oci://.`,
    replacement: `oci://${written.slice(scheme.length)}`,
  };
}

function wrongUrl(release: Release): Fault | undefined {
  const text = argumentText(release, "repository");
  if (!text || release.chart.source?.kind === "local" || text.chars.includes("@")) return undefined;
  const written = text.chars;
  const [, scheme = "", host = ""] = /^(https?:\/\/)?([^/]*)/.exec(written) ?? [];
  const argument = "repository";
  // An account or a region in the host is often unknown.
  if (isOciOnlyHost(host.replaceAll(HOLE, "0"))) {
    const cause = `${host.replaceAll(HOLE, "…")} is an OCI registry, which has no index.yaml. Start the URL with oci://.`;
    return { argument, cause, replacement: `oci://${written.slice(scheme.length)}` };
  }
  if (!scheme || !text.isKnown || !URL.canParse(written)) return undefined;
  if (isWebPage(new URL(written))) {
    return {
      argument,
      cause: `this is a web page on ${host}, which serves no index.yaml. Use the URL from the chart's "helm repo add" instructions.`,
    };
  }
  const replacement = written.replace(/\/index\.yaml\/?$/, "");
  return replacement === written
    ? undefined
    : { argument, cause: "Helm adds /index.yaml to the URL itself. Leave it out.", replacement };
}

function malformed(release: Release, cause: MalformedCause): Fault | undefined {
  const [repository = "", chart = ""] = (["repository", "chart"] as const).map(
    (name) => argumentText(release, name)?.chars,
  );
  switch (cause) {
    case "chart-has-prefix":
      return {
        argument: "chart",
        cause: `with a repository URL, Helm looks for a chart that is called ${quoted(chart)}. Drop the prefix.`,
        replacement: chart.slice(chart.lastIndexOf("/") + 1),
      };
    case "chart-is-url": {
      const { site, attribute } = release.resource.argument("repository") ?? {};
      const edits =
        site && attribute && !isJsonFile(site.file) ? removeItem(site.file, attribute) : undefined;
      const fixes = [{ title: "Remove repository", safe: true, edits }];
      return {
        argument: "chart",
        cause:
          "beside a repository, chart must be a name and not a URL. Remove repository, or give only the name.",
        fixes,
      };
    }
    case "repository-is-path":
      return {
        argument: "repository",
        cause:
          "Helm cannot use an absolute path or a file URL as a repository. Give the chart's folder as chart.",
      };
    case "repository-lacks-scheme":
      return {
        argument: "repository",
        cause: `without https:// or oci://, ${quoted(repository)} is read as a local alias. Add the scheme.`,
        replacement: MAY_BE_REGISTRY.test(repository) ? undefined : `https://${repository}`,
        isGuess: true,
      };
    case "invalid-url":
      return { argument: repository ? "repository" : "chart", cause: "this is not a valid URL." };
    case "bare-name":
      // The name can be a folder in a root module that is not at hand.
      if (!release.resource.instance.isDeployable) return undefined;
      return {
        argument: "chart",
        cause: `there is no folder ${quoted(chart)}, and no repository to find such a chart in. Set repository.`,
      };
    case "empty-chart":
      return undefined;
  }
}
