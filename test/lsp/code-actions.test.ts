import { expect, test } from "vitest";
import type { CodeAction } from "vscode-languageserver";
import { ESCAPED, release, serverWith, setting, SPLIT } from "./client.js";

const twice = (name: string) => release(`${setting(`${name}1`)}\n${setting(`${name}2`)}`);
const titled = (actions: CodeAction[], start: string) => actions.find(({ title }) => title.startsWith(start));

test("a quick fix carries its edit and its diagnostic", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) });
  const diagnostics = await client.open("main.tf");
  const [fix] = await client.actions("main.tf", "example");
  expect(fix).toMatchObject({ kind: "quickfix", isPreferred: true, diagnostics });
  expect(client.applied("main.tf", fix)).toBe(release(setting(ESCAPED)));
  expect(await client.actions("main.tf", "chart")).toEqual([]);
});

test("ignoring a line silences it", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) });
  await client.open("main.tf");
  const text = client.applied("main.tf", titled(await client.actions("main.tf", "example"), "Ignore"));
  expect(text).toContain(`    # tfhelm-ignore: set-name-escaping\n    name  = "${SPLIT}"`);
  expect(await client.change("main.tf", text)).toEqual([]);
});

test("fix-all mends the whole file, and leaves the server's text alone", async () => {
  const client = await serverWith({ "main.tf": twice(SPLIT) });
  await client.open("main.tf");
  const actions = await client.actions("main.tf", "example");
  expect(client.applied("main.tf", titled(actions, "Fix all 2"))).toBe(twice(ESCAPED));
  expect(await client.actions("main.tf", "example")).toEqual(actions);
});

test("a client that resolves edits gets fix-all's only when it asks", async () => {
  const client = await serverWith({ "main.tf": twice(SPLIT) }, () => ({
    capabilities: {
      textDocument: { codeAction: { dataSupport: true, resolveSupport: { properties: ["edit"] } } },
    },
  }));
  await client.open("main.tf");
  const fixAll = titled(await client.actions("main.tf", "example"), "Fix all 2");
  expect(fixAll?.edit).toBeUndefined();
  const resolved: CodeAction = await client.rpc.sendRequest("codeAction/resolve", fixAll);
  expect(client.applied("main.tf", resolved)).toBe(twice(ESCAPED));
});

test("source.fixAll applies safe fixes only", async () => {
  const withSecond = (name: string) => release(`${setting(`${SPLIT}1`)}\n${setting(name)}`);
  const client = await serverWith({ "main.tf": withSecond(String.raw`podAnnotations.example\.com/a`) });
  await client.open("main.tf");
  const actions = await client.actions("main.tf", "resource", ["source.fixAll"]);
  expect(actions.map(({ kind }) => kind)).toEqual(["source.fixAll.tfhelm"]);
  expect(client.applied("main.tf", actions[0])).toBe(withSecond(ESCAPED));
  await client.change("main.tf", withSecond(ESCAPED));
  expect(await client.actions("main.tf", "resource", ["source.fixAll"])).toEqual([]);
});

test("offers an action where there is no diagnostic", async () => {
  const body = '  set {\n    name  = "controller.service.loadBalancerIP"\n    value = var.ip\n  }';
  const client = await serverWith({ "main.tf": `variable "ip" {}\n\n${release(body)}` });
  expect(await client.open("main.tf")).toEqual([]);
  const [action] = await client.actions("main.tf", "var.ip");
  expect(action?.diagnostics).toBeUndefined();
  expect(client.applied("main.tf", action)).toContain("azure-load-balancer-resource-group");
});
