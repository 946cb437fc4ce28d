import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CHART, ESCAPED, release, serverWith, setting, SPLIT } from "./client.js";

const locals = (name: string) => `locals {\n  name = "${name}"\n}\n`;
const USES_LOCAL = release(setting("${local.name}"));

test("a bare client is pushed diagnostics that follow its typing", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) });
  const [diagnostic, ...others] = await client.open("main.tf");
  expect(diagnostic).toMatchObject({ code: "set-name-escaping", severity: 2, source: "tfhelm" });
  expect(others).toEqual([]);
  expect(fileURLToPath(diagnostic?.codeDescription?.href ?? "")).toBe(
    path.resolve(import.meta.dirname, "../../docs/rules/set-name-escaping.md"),
  );
  expect(await client.change("main.tf", release(setting(ESCAPED)))).toEqual([]);
  expect(client.log).toBe("");
});

test.each([
  ["after emoji", (text: string) => text.replace(`"${SPLIT}"`, "/* 🚀🚀 */ $&")],
  ["with CRLF", (text: string) => text.replaceAll("\n", "\r\n")],
  ["after a lone CR", (text: string) => `/* a\rb */\n${text}`],
  ["with a byte order mark", (text: string) => `\uFEFF${text}`],
])("ranges and edits are right %s, in a file that is not saved", async (_, restyle) => {
  const client = await serverWith({});
  const [diagnostic] = await client.open("main.tf", restyle(release(setting(SPLIT))));
  expect(client.textAt("main.tf", diagnostic?.range)).toBe("example.com/a");
  const [fix] = await client.actions("main.tf", "example");
  expect(client.applied("main.tf", fix)).toBe(restyle(release(setting(SPLIT))).replace(SPLIT, () => ESCAPED));
});

test("a finding in another file is published, and cleared when it goes or the module is closed", async () => {
  const client = await serverWith({ "main.tf": USES_LOCAL, "locals.tf": locals(SPLIT) });
  expect(await client.open("main.tf")).toEqual([]);
  const [diagnostic] = await client.diagnostics("locals.tf", 1);
  expect(client.textAt("locals.tf", diagnostic?.range)).toBe("example.com/a");
  expect(diagnostic?.relatedInformation?.[0]?.location.uri).toBe(client.uriOf("main.tf"));
  await client.change("main.tf", release(""));
  await client.diagnostics("locals.tf", 0);
  await client.change("main.tf", USES_LOCAL);
  await client.diagnostics("locals.tf", 1);
  await client.notify("didClose", "main.tf");
  expect(await client.diagnostics("locals.tf", 0)).toEqual([]);
});

test("a file that a module reads has its findings even when it is opened alone", async () => {
  const client = await serverWith({
    "main.tf": release(setting('${file("files/name.txt")}')),
    "files/name.txt": SPLIT,
  });
  expect(await client.open("files/name.txt")).toMatchObject([{ code: "set-name-escaping" }]);
});

test("an argument to a local module shows the mistake that it causes there", async () => {
  const client = await serverWith({
    "main.tf": `module "app" {\n  source = "./app"\n  name   = "${SPLIT}"\n}\n`,
    "app/main.tf": `variable "name" {}\n${release(setting("${var.name}"))}`,
  });
  const diagnostics = await client.open("main.tf");
  expect(diagnostics.map(({ range }) => client.textAt("main.tf", range))).toEqual(["example.com/a"]);
});

test("without watchers, changes on disk show at the next edit or save", async () => {
  const client = await serverWith({ "main.tf": USES_LOCAL });
  await client.open("main.tf");
  client.write("locals.tf", locals(SPLIT));
  await client.change("main.tf", `${USES_LOCAL}\n`);
  await client.diagnostics("locals.tf", 1);
  client.write("locals.tf", locals("image.tag"));
  await client.notify("didSave", "main.tf");
  expect(await client.diagnostics("locals.tf", 0)).toEqual([]);
});

test("without watchers, changes on disk also show unprompted", async () => {
  const client = await serverWith({ "main.tf": USES_LOCAL });
  await client.open("main.tf");
  client.write("locals.tf", locals(SPLIT));
  expect(await client.diagnostics("locals.tf", 1)).toMatchObject([{ code: "set-name-escaping" }]);
});

test("with watchers, changes on disk show at once", async () => {
  const client = await serverWith({ "main.tf": USES_LOCAL, "locals.tf": locals("image.tag") }, () => ({
    capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
  }));
  await client.open("main.tf");
  expect(client.registrations).toEqual(["workspace/didChangeWatchedFiles"]);
  const report = (type: number) =>
    client.rpc.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: client.uriOf("locals.tf"), type }],
    });
  client.write("locals.tf", locals(SPLIT));
  await report(2);
  await client.diagnostics("locals.tf", 1);
  fs.rmSync(client.pathOf("locals.tf"));
  await report(3);
  expect(await client.diagnostics("locals.tf", 0)).toEqual([]);
});

test("a project opened through a symlink is answered under the link", async () => {
  const client = await serverWith({ "real/main.tf": USES_LOCAL, "real/locals.tf": locals(SPLIT) });
  fs.symlinkSync("real", client.pathOf("link"), "junction");
  await client.open("link/main.tf");
  await client.diagnostics("link/locals.tf", 1);
  expect([...client.published.keys()].sort()).toEqual(["link/locals.tf", "link/main.tf"].map(client.uriOf));
});

test("a symlinked file belongs to the module that it is opened in", async () => {
  const client = await serverWith({ "shared/main.tf": USES_LOCAL, "locals.tf": locals(SPLIT) });
  fs.symlinkSync("shared/main.tf", client.pathOf("main.tf"));
  await client.open("main.tf");
  await client.diagnostics("locals.tf", 1);
  const [diagnostic] = await client.change("main.tf", release(setting(SPLIT)));
  expect(client.textAt("main.tf", diagnostic?.range)).toBe("example.com/a");
});

test("a module with a backend does not wait for the search for callers, and still gets their values", async () => {
  const client = await serverWith(
    {
      "main.tf": `module "app" {\n  source = "./app"\n  name   = "${SPLIT}"\n}\n`,
      "app/backend.tf": 'terraform {\n  backend "local" {}\n}\nvariable "name" {}\n',
      "app/chart/Chart.yaml": CHART["chart/Chart.yaml"],
      "app/main.tf": release(setting("${var.name}")),
    },
    (root) => ({ rootUri: pathToFileURL(root).href }),
  );
  await client.open("app/main.tf");
  expect(client.published.has(client.uriOf("main.tf"))).toBe(false);
  expect(await client.diagnostics("main.tf", 1)).toMatchObject([{ code: "set-name-escaping" }]);
});
