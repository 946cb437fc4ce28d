import { readFileSync } from "node:fs";
import path from "node:path";
import { explainOutput } from "../../server/src/features/explain/explain.js";
import { surroundingsOf } from "../../server/src/features/explain/locate.js";
import { recogniseFailures } from "../../server/src/features/explain/recognise.js";
import { explanationLines } from "../../server/src/features/explain/text.js";
import { engineWith } from "../support/engine.js";

export function fixture(name: string): string {
  return readFileSync(path.join(import.meta.dirname, "fixtures", name), "utf8");
}

/** Each error as `kind address`. */
export function kindsIn(output: string): string[] {
  return recogniseFailures(output).map(({ signature, address }) =>
    [signature?.id ?? "unknown", address].filter(Boolean).join(" "),
  );
}

/** The report for some output, from a folder with the files or from one of its subfolders. */
export async function report(
  output: string,
  files: Record<string, string> = {},
  start = ".",
): Promise<string> {
  const { engine, root } = engineWith({ ".keep": "", ...files });
  const explanations = await explainOutput(
    engine,
    output,
    surroundingsOf(engine, path.join(root, start), [root]),
  );
  const displayPath = (file: string) => path.relative(root, file).replaceAll(path.sep, "/");
  return explanationLines(explanations, { displayPath, width: Infinity })
    .map(({ text }) => text)
    .join("\n");
}

/** An error as provider 2 prints it. */
export function errorOf(message: string, address = "helm_release.app", file = "main.tf", line = 1): string {
  const [, type, name] = /(\w+)\.(\w+)(?:\[.*\])?$/.exec(address) ?? [];
  const block = `resource "${type}" "${name}"`;
  return `\nError: ${message}\n\n  with ${address},\n  on ${file} line ${line}, in ${block}:\n   ${line}: ${block} {\n\n`;
}
