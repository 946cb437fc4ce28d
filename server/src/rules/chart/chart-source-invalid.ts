import path from "node:path";
import type { MalformedCause } from "../../charts/source.js";
import { removeItem } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import type { Release } from "../../helm/release.js";
import { defineRule, type Problem } from "../rule.js";
import { inEachBranch } from "./branches.js";
import {
  argumentText,
  atArgument,
  isOwnArgument,
  lookupFails,
  quotedFrom,
  rewriteArgument,
  usesPlaceholder,
} from "./chart-arguments.js";
import { type Fault, wrongAddress } from "./wrong-address.js";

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
- a git repository or a source code page, or a URL that ends in \`index.yaml\` or \`.tgz\`
- an OCI registry without \`oci://\`
- a chart name with no repository, or a repository that is an absolute path`,
    bad: `repository = "https://argoproj.github.io/argo-helm"
chart      = "argo/argo-cd"`,
    good: `repository = "https://argoproj.github.io/argo-helm"
chart      = "argo-cd"`,
  },

  checkValues: (release) => inEachBranch(release, ["repository", "chart"], checkSource),
});

function* checkSource(release: Release): Generator<Problem> {
  if (usesPlaceholder(release, "repository", "chart") || !release.resource.argument("chart")) return;
  const cause = malformedCause(release);
  const fault = wrongAddress(release) ?? (cause && malformed(release, cause));
  if (!fault) return;
  const { argument, replacement, fixes } = fault;
  const edits = replacement === undefined ? undefined : rewriteArgument(release, argument, replacement);
  yield {
    ...atArgument(release, argument),
    message: `${lookupFails(release)}: ${fault.cause}`,
    fixes: fixes ?? [
      {
        title: `Change ${argument} to ${quotedFrom(release, argument, replacement ?? "")}`,
        safe: !fault.isGuess && isOwnArgument(release, argument),
        edits,
      },
    ],
  };
}

function malformedCause(release: Release): MalformedCause | undefined {
  const { source } = release.chart;
  if (source) return source.kind === "malformed" ? source.cause : undefined;
  const prefix = /^([\w-]+)\/[^/]+$/.exec(argumentText(release, "chart")?.chars ?? "")?.[1];
  if (!prefix || !/^https?:\/\//.test(argumentText(release, "repository")?.chars ?? "")) return undefined;
  // A folder wins over the repository.
  const { files, workingDirectory } = release.resource.scope;
  return files.stat(path.resolve(workingDirectory, prefix)) ? undefined : "chart-has-prefix";
}

function malformed(release: Release, cause: MalformedCause): Fault | undefined {
  const [repository = "", chart = ""] = (["repository", "chart"] as const).map(
    (name) => argumentText(release, name)?.chars,
  );
  switch (cause) {
    case "chart-has-prefix":
      // Harbor's index of all its projects does have such names.
      if (/\/chartrepo\/?$/.test(repository)) return undefined;
      return {
        argument: "chart",
        cause: `with a repository URL, Helm looks for a chart that is called ${quotedFrom(release, "chart", chart)}. Drop the prefix.`,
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
        cause: `without https:// or oci://, ${quotedFrom(release, "repository", repository)} is read as a local alias. Add the scheme.`,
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
        cause: `there is no folder ${quotedFrom(release, "chart", chart)}, and no repository to find such a chart in. Set repository.`,
      };
    case "empty-chart":
      return undefined;
  }
}
