import type { Example } from "./rule.js";

const TOP_LEVEL_BLOCK = /^(resource|data|variable|locals|module|output|provider|terraform)\b[^=\n]*\{/m;

const DEFAULT_ARGUMENTS = {
  name: '"app"',
  repository: '"https://charts.example.com"',
  chart: '"app"',
  version: '"1.2.3"',
};

/** The files of an example, with bare arguments wrapped in a release. */
export function exampleFiles(example: Example): Record<string, string> {
  const files = typeof example === "string" ? { "main.tf": example } : example;
  const main = files["main.tf"];
  return main === undefined || TOP_LEVEL_BLOCK.test(main) ? files : { ...files, "main.tf": inRelease(main) };
}

function inRelease(text: string): string {
  const missing = Object.entries(DEFAULT_ARGUMENTS).filter(
    ([name]) => !new RegExp(`^«?${name}\\b`, "m").test(text),
  );
  const width = Math.max(...missing.map(([name]) => name.length));
  const lines = [
    ...missing.map(([name, value]) => `${name.padEnd(width)} = ${value}`),
    "",
    ...text.split("\n"),
  ];
  return `resource "helm_release" "app" {\n${lines.map((line) => line && `  ${line}`).join("\n")}\n}\n`;
}
