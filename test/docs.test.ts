import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { parseConfig } from "../server/src/engine/config.js";
import { SourceFile } from "../server/src/text/source.js";
import { tfhelm } from "./cli/run.js";
import { folderWith } from "./support/folder.js";

const ROOT = path.resolve(import.meta.dirname, "..");
const manual = fs.readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CONTRIBUTING.md", ...manual.map((name) => `docs/${name}`)];

const read = (page: string) => fs.readFileSync(path.join(ROOT, page), "utf8");
const matches = (pattern: RegExp) =>
  PAGES.flatMap((page) => [...read(page).matchAll(pattern)].map((match) => ({ page, match })));

test("every link leads to a file, and the README lists every page", () => {
  const links = matches(/\]\((?!https?:|#)([^)#]+)/g).map(({ page, match }) =>
    path.join(path.dirname(page), match[1]),
  );
  expect(links.filter((link) => !fs.existsSync(path.join(ROOT, link)))).toEqual([]);
  expect(manual.filter((name) => !read("README.md").includes(`(docs/${name})`))).toEqual([]);
});

test("every example of a config is accepted", () => {
  const examples = matches(
    /```yaml\n((?:#.*\n)*(?:rules|exclude|varFiles|environments|baseline|offline|mirrors):[^`]*)```/g,
  );
  expect(examples.length).toBeGreaterThan(1);
  for (const { page, match } of examples)
    expect(() => parseConfig(new SourceFile(page, match[1]))).not.toThrow();
});

describe.each(["check", "values", "render", "migrate", "upgrade"])("tfhelm %s", (command) => {
  test("has every option that the manual shows it with", () => {
    const uses = matches(new RegExp(`tfhelm ${command}\\b[^\`|)#\\n]*`, "g")).map(({ match }) => match[0]);
    const help = tfhelm(folderWith(), [command, "--help"]).stdout;
    expect(uses).not.toEqual([]);
    expect(
      uses.flatMap((use) => use.match(/--[\w-]+/g) ?? []).filter((option) => !help.includes(option)),
    ).toEqual([]);
  });
});

test("every setting is in the manual, and every picture of the walkthrough exists", () => {
  const { configuration, walkthroughs } = manifest.contributes;
  expect(
    Object.keys(configuration.properties).filter((name) => !read("docs/editor.md").includes(name)),
  ).toEqual([]);
  const images = walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.image));
  expect(images.filter((image) => !fs.existsSync(path.join(ROOT, image)))).toEqual([]);
});
