import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { configSchema } from "../../server/src/engine/config-schema.js";
import { tfhelm } from "../cli/run.js";
import { folderWith } from "../support/folder.js";
import { MANUAL, PAGES, read, ROOT } from "./manual.js";

const matches = (pattern: RegExp) =>
  PAGES.flatMap((page) => [...read(page).matchAll(pattern)].map((match) => ({ page, match })));
const missingFrom = (text: string, names: readonly string[]) => names.filter((name) => !text.includes(name));
const wholeManual = MANUAL.map(read).join("\n");

test("every link leads to a file and its heading, and the README lists every page", () => {
  const broken = matches(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g).filter(({ page, match }) => {
    const [, file, anchor] = match;
    const target = file ? path.join(path.dirname(page), file) : page;
    return !fs.existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(({ page, match }) => `${page}: ${match[0]}`)).toEqual([]);
  expect(missingFrom(read("README.md"), MANUAL)).toEqual([]);
});

function anchorsOf(page: string): string[] {
  return Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

describe.each(["check", "values", "render", "migrate", "upgrade"])("tfhelm %s", (command) => {
  test("has every option that the manual shows it with, and none that the manual lacks", () => {
    const uses = matches(new RegExp(`tfhelm ${command}\\b[^\`|)#\\n]*`, "g")).map(({ match }) => match[0]);
    const help = tfhelm(folderWith(), [command, "--help"]).stdout;
    const optionsIn = (text: string) => text.match(/--(?!help)[\w-]+/g) ?? [];
    expect(uses).not.toEqual([]);
    expect(missingFrom(help, uses.flatMap(optionsIn))).toEqual([]);
    expect(missingFrom(command === "check" ? read("docs/cli.md") : wholeManual, optionsIn(help))).toEqual([]);
  });
});

test("every key of the config is in the manual", () => {
  const rows = Object.keys(configSchema().properties).map((key) => `| \`${key}\``);
  expect(missingFrom(read("docs/configuration.md"), rows)).toEqual([]);
});

test("the manual names the editor's settings and commands, and no other commands", () => {
  const { configuration, commands } = manifest.contributes;
  const titles = commands.map(({ title }) => title);
  expect(missingFrom(read("docs/editor.md"), [...Object.keys(configuration.properties), ...titles])).toEqual(
    [],
  );
  const named = matches(/\*\*tfhelm: ([^*]+)\*\*/g).map(({ match }) => match[1]);
  expect(named.filter((title) => !titles.includes(title))).toEqual([]);
});

test("every picture of the walkthrough exists", () => {
  const images = manifest.contributes.walkthroughs.flatMap(({ steps }) =>
    steps.map(({ media }) => media.image),
  );
  expect(images.filter((image) => !fs.existsSync(path.join(ROOT, image)))).toEqual([]);
});
