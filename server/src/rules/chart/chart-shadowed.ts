import path from "node:path";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { atArgument, lookupFails } from "./chart-arguments.js";

const PROVIDER = 'provider "helm" {}\n';

export const chartShadowed = defineRule({
  id: "chart-shadowed",
  severity: "error",
  docs: {
    what: "Finds a file or folder in the root module that has the name of a remote chart.",
    why: `Helm tries \`chart\` as a path first, from Terraform's working directory, even when \`repository\` is set. A folder of values files or a child module with that name fails the run with "Chart.yaml file is missing". If the folder is a chart, it is installed in place of the remote one, which is a warning.

Only the root module's folder counts, so nothing is reported where the root is not at hand.`,
    bad: {
      "main.tf": 'values = [file("app/values.yaml")]',
      "app/values.yaml": "replicas: 2\n",
      "providers.tf": PROVIDER,
    },
    good: {
      "main.tf": 'values = [file("values/app.yaml")]',
      "values/app.yaml": "replicas: 2\n",
      "providers.tf": PROVIDER,
    },
  },

  *checkValues(release, { sources }) {
    const { source, name = "" } = release.chart;
    if (source?.kind !== "local" || !source.shadows || !release.resource.instance.isDeployable) return;
    const isChart = !!sources.stat(path.join(source.path, "Chart.yaml"));
    const what = `the ${sources.stat(source.path)?.kind === "directory" ? "folder" : "file"} ${quoted(name)} in the root module`;
    yield {
      ...atArgument(release, "chart"),
      severity: isChart ? "warning" : "error",
      message: isChart
        ? `The repository is never asked: Helm installs ${what} instead. Rename it, or remove repository.`
        : `${lookupFails(release)}: Helm takes ${what} for the chart, and does not ask the repository. Rename it.`,
    };
  },
});
