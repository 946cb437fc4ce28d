import fs from "node:fs";
import path from "node:path";

export type Files = Record<string, string>;

/** Each folder in it holds one module. `TFHELM_TEST_MODULES` names another, for a longer run. */
const SAMPLES = process.env["TFHELM_TEST_MODULES"] ?? path.resolve(import.meta.dirname, "../cases");

export const SAMPLE_NAMES = fs.readdirSync(SAMPLES);

export function sampleFiles(name: string): Files {
  const root = path.join(SAMPLES, name);
  return Object.fromEntries(
    fs
      .readdirSync(root, { recursive: true, encoding: "utf8" })
      .map((file) => file.replaceAll(path.sep, "/"))
      .filter((file) => !/^(fixed\/|case\.json)/.test(file) && fs.statSync(path.join(root, file)).isFile())
      .map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]),
  );
}

export function mapFiles(files: Files, change: (text: string, name: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));
}

/** A release with no fault of its own. */
export function releaseWith(body: string, name = "app"): string {
  const chart = 'repository = "https://charts.example.com"\n  chart = "app"\n  version = "1.2.3"';
  return `resource "helm_release" "${name}" {\n  name = "${name}"\n  ${chart}\n  ${body}\n}\n`;
}

export function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}
