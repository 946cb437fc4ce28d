import path from "node:path";
import type { Example, Rule } from "../rules/rule.js";
import { codeBlock } from "../text/markdown.js";

/** A rule's page in Markdown. `output` is what `tfhelm check` prints for the bad example. */
export function rulePage({ id, severity, docs }: Rule, output?: string): string {
  const sections = [
    `# ${id}`,
    `${docs.what} Its usual severity is \`${severity}\`.`,
    "## Why it matters",
    docs.why,
    "## Reported",
    ...exampleBlocks(docs.bad),
    ...(output ? [codeBlock(output, "text")] : []),
    "## Accepted",
    ...exampleBlocks(docs.good),
    docs.silencing ??
      `To silence one finding, write \`# tfhelm-ignore: ${id}\` at the end of its line or above it.`,
  ];
  return `${sections.join("\n\n")}\n`;
}

function exampleBlocks(example: Example): string[] {
  if (typeof example === "string") return [codeBlock(example, "hcl")];
  return Object.entries(example).flatMap(([name, text]) => [
    `\`${name}\`:`,
    codeBlock(
      text.replaceAll("\0", "␀"),
      /\.ya?ml\b/.test(name) ? "yaml" : path.extname(name) === ".tf" ? "hcl" : "text",
    ),
  ]);
}
