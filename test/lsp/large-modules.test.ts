import type { PublishDiagnosticsParams } from "vscode-languageserver";
import { expect, test } from "vitest";
import { printBaseline } from "../../server/src/engine/baseline/file.js";
import { ESCAPED, serverWith, SPLIT } from "./client.js";

const release = (name: string, key = '"replicas"') =>
  `resource "helm_release" "${name}" {\n  name  = "${name}"\n  chart = "./chart"\n  set   = [{ name = ${key}, value = "a" }]\n}\n`;
const neighbours = (count: number) =>
  Array.from({ length: count }, (_, index) => release(`neighbour-${index}`)).join("");
const sharedKey = (key: string) => `locals {\n  key = "${key}"\n}\n`;
const OTHER = "podLabels.example.org/b";

/** A server on a module with many releases, and the faulty text in each publication for a file. */
async function largeModule(files: Record<string, string>) {
  const client = await serverWith({ "neighbours.tf": neighbours(30), ...files });
  const history: PublishDiagnosticsParams[] = [];
  client.onPublished = (params) => history.push(params);
  const publications = (name: string) =>
    history
      .splice(0)
      .filter(({ uri }) => uri === client.uriOf(name))
      .map(({ diagnostics }) => diagnostics.map(({ range }) => client.textAt(name, range)));
  return { client, publications };
}

test("a file's own releases come first, and what others find in it follows", async () => {
  const { client, publications } = await largeModule({
    "main.tf": sharedKey(OTHER) + release("app", `"${SPLIT}"`),
    "user.tf": release("user", "local.key"),
  });
  await client.open("main.tf");
  await client.diagnostics("main.tf", 2);
  expect(publications("main.tf")).toEqual([["example.com/a"], ["example.org/b", "example.com/a"]]);
});

test("what another release has found in the file does not blink, and goes once it is mended", async () => {
  const { client, publications } = await largeModule({
    "main.tf": sharedKey(OTHER) + release("app"),
    "user.tf": release("user", "local.key"),
  });
  await client.open("main.tf");
  await client.diagnostics("main.tf", 1);
  publications("main.tf");

  await client.change("main.tf", `# Moved down.\n${sharedKey(OTHER)}${release("app")}`);
  expect(publications("main.tf")).toEqual([["example.org/b"]]);
  expect(await client.change("main.tf", sharedKey(ESCAPED) + release("app"))).toEqual([]);
});

test("a file without releases waits for all of them", async () => {
  const { client } = await largeModule({
    "locals.tf": sharedKey(OTHER),
    "user.tf": release("user", "local.key"),
  });
  expect(await client.open("locals.tf")).toMatchObject([{ code: "set-name-escaping" }]);
});

test("other files' findings follow the last of a burst of edits", async () => {
  const { client } = await largeModule({
    "main.tf": `locals {\n  name = "one"\n}\n${release("app")}`,
    "user.tf": release("user").replace('name  = "user"', "name  = local.name"),
  });
  await client.open("main.tf");
  for (const name of ["n", "neighbour", "neighbour-", "neighbour-7"])
    await client.change("main.tf", `locals {\n  name = "${name}"\n}\n${release("app")}`);
  expect(await client.diagnostics("user.tf", 1)).toMatchObject([{ code: "release-name-duplicate" }]);
});

test("code actions see the releases that were put off", async () => {
  const { client } = await largeModule({
    "main.tf": sharedKey(OTHER) + release("app"),
    "user.tf": release("user", "local.key"),
  });
  await client.open("main.tf");
  const [fix] = await client.actions("main.tf", "example.org", ["quickfix"]);
  expect(client.applied("main.tf", fix)).toContain(String.raw`podLabels.example\\.org/b`);
});

test("an unused ignore comment does not blink", async () => {
  const text = `# tfhelm-ignore: set-name-escaping\n${release("app")}`;
  const { client } = await largeModule({ "main.tf": text });
  await client.open("main.tf");
  await client.diagnostics("main.tf", 1);
  expect(await client.change("main.tf", `${text}\n`)).toMatchObject([{ code: "unused-ignore" }]);
});

test("the baseline holds for the first diagnostics too", async () => {
  const entry = {
    module: ".",
    release: "helm_release.app",
    path: SPLIT,
    rule: "set-name-escaping",
    count: 1,
  };
  const { client } = await largeModule({
    "main.tf": release("app", `"${SPLIT}"`),
    ".tfhelm.yaml": "baseline: baseline.json\n",
    "baseline.json": printBaseline([entry]),
  });
  expect(await client.open("main.tf")).toEqual([]);
});
