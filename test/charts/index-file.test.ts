import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { openIndex } from "../../server/src/charts/format/index-file.js";

const open = (text: string) => openIndex(Buffer.from(text), "example.com");
const versionsIn = async (text: string, chart = "app") =>
  (await (await open(text)).entriesOf(chart)).map(({ version }) => version);

const INDEX = `apiVersion: v1
entries:
  other:
  - version: 9.0.0
  app:
  - annotations:
      changes: |
        - version: 8.0.0
        app:
    appVersion: 1.10
    dependencies:
    - name: redis
      version: 7.0.0
    deprecated: true
    urls:
    - app-1.10.0.tgz
    version: 1.10.0
  # A comment.
  - version: latest
  - version: v1.11.0
  empty: []
generated: "2024-01-01T00:00:00Z"
`;

test.each([
  ["LF", INDEX],
  ["CRLF and a byte order mark", `\uFEFF${INDEX.replaceAll("\n", "\r\n")}`],
])("reads one chart's own fields, sorted and as text, with %s", async (_, text) => {
  const index = await open(text);
  expect(index.names).toEqual(["other", "app", "empty"]);
  expect(await index.entriesOf("app")).toEqual([
    { version: "v1.11.0", deprecated: false, urls: [] },
    { version: "1.10.0", appVersion: "1.10", deprecated: true, urls: ["app-1.10.0.tgz"] },
  ]);
  expect(await index.entriesOf("empty")).toEqual([]);
  expect(await index.entriesOf("constructor")).toEqual([]);
});

test.each([
  ["flow style", "entries: {app: [{version: 1.0.0}]}"],
  ["a flow list", "entries:\n  app: [{version: 1.0.0}]"],
  ["an anchor in another chart", "entries:\n  a:\n  - version: &v 1.0.0\n  app:\n  - version: *v"],
  ["a dash on a line of its own", "entries:\n    'app':\n        -\n            version: 1.0.0"],
])("reads %s", async (_, text) => {
  expect(await versionsIn(text)).toEqual(["1.0.0"]);
});

test.each(["", "<!DOCTYPE html><html>", '{"entries": {"app": [', "message: moved", "entries: ["])(
  "rejects %j",
  (text) => expect(open(text)).rejects.toMatchObject({ cause: "broken-index" }),
);

test("finds the same entries in any layout, whatever the descriptions hold", () => {
  const noise = fc
    .array(
      fc.constantFrom(
        "\n",
        " ",
        "- ",
        "version: 9.9.9",
        "app:",
        '"',
        "'",
        "\\",
        "#",
        "]",
        "}",
        "é",
        "word ".repeat(20),
      ),
    )
    .map((parts) => parts.join(""));
  const layout = fc.record({ indent: fc.constantFrom(2, 4), indentSeq: fc.boolean() });
  const property = fc.asyncProperty(
    fc.array(noise, { maxLength: 4 }),
    layout,
    async (descriptions, options) => {
      const app = descriptions.map((description, minor) => ({
        description,
        version: `1.${minor}.0`,
        notes: description,
      }));
      const index = {
        apiVersion: "v1",
        entries: { before: [{ version: "2.0.0" }], app, after: [{ version: "3.0.0" }] },
      };
      const expected = app.map(({ version }) => version).reverse();
      expect(await versionsIn(stringify(index, options))).toEqual(expected);
      expect(await versionsIn(JSON.stringify(index, undefined, options.indentSeq ? 2 : 0))).toEqual(expected);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 150 });
});

test("lets other work run while it reads a 30 MB index", async () => {
  const entry = (patch: number) => `  - description: ${"x".repeat(1000)}\n    version: 1.0.${patch}\n`;
  const section = Array.from({ length: 300 }, (_, patch) => entry(patch)).join("");
  const text = `entries:\n${Array.from({ length: 100 }, (_, n) => `  chart${n}:\n${section}`).join("")}`;
  let turns = 0;
  let ticker = setImmediate(function tick() {
    turns++;
    ticker = setImmediate(tick);
  });
  const versions = await versionsIn(text, "chart99");
  clearImmediate(ticker);
  expect([versions.length, versions[0]]).toEqual([300, "1.0.299"]);
  expect(turns).toBeGreaterThan(text.length / 2 ** 20);
});
