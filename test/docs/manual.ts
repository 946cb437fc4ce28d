import fs from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

/** The pages under docs/ but for those of the rules, which are generated. */
export const MANUAL = fs
  .readdirSync(path.join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

export const PAGES = ["README.md", "CONTRIBUTING.md", "client/README.md", ...MANUAL];

export const read = (file: string) => fs.readFileSync(path.join(ROOT, file), "utf8");

export interface CodeBlock {
  readonly place: string;
  readonly language: string;
  /** The `name=value` words after the language, which Markdown does not show. CONTRIBUTING.md lists them. */
  readonly marks: Readonly<Partial<Record<"in" | "output-of" | "as" | "from", string>>>;
  readonly text: string;
}

export function codeBlocksOf(page: string): CodeBlock[] {
  const markdown = read(page);
  return Array.from(markdown.matchAll(/^( *)```(\w*)(.*)\n([^]*?)^\1```$/gm), (match) => {
    const [, indent, language, words, body] = match;
    const marks = [...words.matchAll(/([\w-]+)=(?:"([^"]*)"|(\S+))/g)];
    return {
      place: `${page}:${markdown.slice(0, match.index).split("\n").length}`,
      language,
      marks: Object.fromEntries(marks.map(([, name, quoted, bare]) => [name, quoted ?? bare])),
      text: body.replace(new RegExp(`^${indent}`, "gm"), ""),
    };
  });
}
