import { expect, test } from "vitest";
import { definition } from "../../server/src/features/definition.js";
import { hover } from "../../server/src/features/hover/hover.js";
import { inlayHints } from "../../server/src/features/inlay-hints.js";
import { editing, releaseWith } from "./completion-support.js";

type Example = Parameters<typeof editing>[0];

async function hoverIn(example: Example) {
  const { modules, cursor } = await editing(example);
  return hover(modules, cursor.file, cursor.offset)?.markdown;
}

async function definitionIn(example: Example) {
  const { modules, cursor } = await editing(example);
  const found = definition(modules, cursor);
  const text = found?.chart.files.get(found.file)?.text();
  return found && `${found.file}:${text?.slice(0, found.range.start).split("\n").length}`;
}

test.each([
  'set = [{ name = "controller.ki$0nd", value = "a" }]',
  "values = [<<EOT\ncontroller:\n  ki$0nd: [\nEOT\n]",
  'values = [yamlencode({ controller = { ki$0nd = "a" } })]',
  { "main.tf": releaseWith('values = [file("v.yaml")]'), "v.yaml": "controller:\n  ki$0nd: a\n" },
])("explains and locates the key in %j", async (example) => {
  expect(await hoverIn(example)).toContain(
    '`controller.kind`: string\n\nThe kind of workload\n\n**One of:** `DaemonSet`, `Deployment`\n\n**Default:** `"Deployment"`',
  );
  expect(await definitionIn(example)).toBe("values.yaml:5");
});

test("a key that only a template reads leads there", async () => {
  const example = 'set = [{ name = "controller.prio$0rity", value = "a" }]';
  expect(await hoverIn(example)).toContain("The chart's templates read this key.");
  expect(await definitionIn(example)).toBe("templates/pod.yaml:1");
});

test("says nothing of a key that the chart lacks", async () => {
  expect(await hoverIn("values = [yamlencode({ ot$0her = 1 })]")).toBeUndefined();
  expect(await definitionIn("values = [yamlencode({ ot$0her = 1 })]")).toBeUndefined();
});

test("a chart's text stays text", async () => {
  const comment = "# ![a](x) <img>\n# - `b`\n#     c\n# See https://example.com/a_b#c.\nkey: 1\n";
  expect(
    await hoverIn({
      "main.tf": releaseWith("values = [yamlencode({ k$0ey = 1 })]"),
      "chart/values.yaml": comment,
    }),
  ).toContain(
    "\\!\\[a\\](x) \\<img\\>  \n\\- \\`b\\`  \n&nbsp;&nbsp;&nbsp;&nbsp;c  \nSee <https://example.com/a_b#c>.",
  );
  expect(await hoverIn({ "main.tf": releaseWith("").replace("./chart", "./ch$0art") })).toBe(
    "**web** 1.0.0\n\nA \\<b\\>web\\</b\\> server",
  );
});

test.each([
  ["1.9.0", ["1.10.0 available"]],
  ["~1.9", ["1.10.0 available"]],
  ["^1.9", []],
  ["1.10.0", []],
  ["2.0.0-rc.1", []],
  ["latest", []],
])("hints at a newer version than %s: %j", async (version, labels) => {
  const { modules, cursor } = await editing({
    "main.tf": `resource "helm_release" "a" {\nrepository = "oci://c.example.com/a"\nchart = "web"\nversion = "${version}"$0\n}`,
    ".tfhelm.yaml": "mirrors:\n  oci://c.example.com/a: ./mirror\n",
    "mirror/a/Chart.yaml": "name: web\nversion: 1.9.0\n",
    "mirror/b/Chart.yaml": "name: web\nversion: 1.10.0\n",
    "mirror/c/Chart.yaml": "name: web\nversion: 2.0.0-rc.1\n",
  });
  expect(inlayHints(modules, cursor.file)).toEqual(labels.map((label) => ({ offset: cursor.offset, label })));
});
