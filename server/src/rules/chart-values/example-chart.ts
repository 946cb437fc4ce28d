import type { Example } from "../rule.js";

/** A rule page's example: a release with these arguments, and its local chart with these files. */
export function withLocalChart(files: Readonly<Record<string, string>>, releaseArguments: string): Example {
  return {
    "main.tf": `resource "helm_release" "app" {\n  name  = "app"\n  chart = "\${path.module}/chart"\n\n  ${releaseArguments}\n}\n`,
    "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`chart/${name}`, text])),
  };
}
