import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import type { Finding } from "../../server/src/engine/finding.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";

/** The findings of one rule in a git repository that holds some files. */
export async function findingsOf(rule: string, files: Record<string, string>): Promise<Finding[]> {
  const { engine, root } = engineWith({ ".git/HEAD": "", ...files });
  const selection = select(engine, [root]);
  const findings = await withChartData(engine, () => checkNow(engine, selection));
  return findings.filter((finding) => finding.rule === rule);
}

export async function severitiesOf(rule: string, files: Record<string, string>): Promise<string[]> {
  return (await findingsOf(rule, files)).map(({ severity }) => severity);
}

/** A sound release, but for the arguments that are given. */
export function releaseWith(given: Record<string, string>, label = "app"): string {
  const all = {
    name: '"app"',
    repository: '"https://charts.example.com"',
    chart: '"app"',
    version: '"1.2.3"',
    ...given,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value ? `  ${name} = ${value}\n` : []));
  return `resource "helm_release" "${label}" {\n${lines.join("")}}\n`;
}

export function variable(name: string, value: string): string {
  return `variable "${name}" {\n  default = ${value}\n}\n`;
}
