import { expect, test } from "vitest";
import type { CodeAction } from "vscode-languageserver";
import { release, serverWith, setting } from "./client.js";

const BEFORE = release(`\n${setting("a")}`);
const AFTER = release('\n  values = [\n    yamlencode({\n      a = "a"\n    }),\n  ]');

test("the move comes with its edit", async () => {
  const client = await serverWith({ "main.tf": BEFORE });
  await client.open("main.tf");
  const [action] = await client.actions("main.tf", "helm_release", ["refactor"]);
  expect(action).toMatchObject({ title: "Move the set entry into values", kind: "refactor.rewrite" });
  expect(client.applied("main.tf", action)).toBe(AFTER);
});

test("a client that resolves edits gets the move's when it asks, and only for the same text", async () => {
  const client = await serverWith({ "main.tf": BEFORE }, () => ({
    capabilities: { textDocument: { codeAction: { resolveSupport: { properties: ["edit"] } } } },
  }));
  await client.open("main.tf");
  const [action] = await client.actions("main.tf", "set {", ["refactor"]);
  const resolve = (): Promise<CodeAction> => client.rpc.sendRequest("codeAction/resolve", action);
  expect(action?.edit).toBeUndefined();
  expect(client.applied("main.tf", await resolve())).toBe(AFTER);
  await client.change("main.tf", `\n${BEFORE}`);
  expect((await resolve()).edit).toBeUndefined();
});

test("a pasted command has a quick fix", async () => {
  const client = await serverWith({ "main.tf": "helm install app ./chart\n" });
  await client.open("main.tf");
  const [action] = await client.actions("main.tf", "install", ["quickfix"]);
  expect(client.applied("main.tf", action)).toBe(
    'resource "helm_release" "app" {\n  name  = "app"\n  chart = "${path.module}/chart"\n}\n',
  );
});
