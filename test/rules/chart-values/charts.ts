import { withLocalChart } from "../../../server/src/rules/chart-values/example-chart.js";
import { exampleFiles } from "../../../server/src/rules/example.js";

type Files = Record<string, string>;

/** A chart in a mirror of the repository that bare release arguments use. */
export function mirrored(files: Files, name = "app", version = "1.2.3"): Files {
  const chart = { "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: ${version}\n`, ...files };
  return {
    ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n",
    ...Object.fromEntries(Object.entries(chart).map(([path, text]) => [`mirror/${name}/${path}`, text])),
  };
}

export function local(files: Files, releaseArguments: string): Files {
  return exampleFiles(withLocalChart(files, releaseArguments));
}

export function set(name: string, value: string): string {
  return `set = [{ name = "${name}", value = ${value} }]`;
}

export function heredoc(...lines: string[]): string {
  return `values = [<<-YAML\n${lines.map((line) => `  ${line}\n`).join("")}YAML\n]`;
}
