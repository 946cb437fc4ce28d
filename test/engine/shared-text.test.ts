import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";

const release = (value: string) =>
  `resource "helm_release" "a" {\n  chart = var.c\n  set = [{ name = "hosts", value = ${value} }]\n}\n`;
const call = (name: string, hosts: string) =>
  `module "${name}" {\n  source = "./m"\n  hosts = "${hosts}"\n}\n`;

async function findingsIn(files: Record<string, string>, link?: [string, string]) {
  const { engine, root } = engineWith(files);
  if (link) fs.symlinkSync(link[0], path.join(root, link[1]));
  const findings = await checkFully(engine, select(engine, [root]));
  return findings.map(({ rule, fixes, withheld }) => [rule, fixes.length, withheld?.[0]?.reason]);
}

const shared = { "m/main.tf": `variable "hosts" {}\n${release("var.hosts")}` };

test("several callers give one finding, and a fix that harms none of them", async () => {
  const main = call("a", "x,y") + call("b", "x,z") + call("c", "x");
  expect(await findingsIn({ ...shared, "main.tf": main })).toEqual([["set-value-comma", 1, undefined]]);
});

test("a fix is withheld when it would change what another caller gets", async () => {
  expect(await findingsIn({ ...shared, "main.tf": call("a", "x,y") + call("b", "{x,y}") })).toEqual([
    ["set-value-comma", 0, "module.b shares this text, and is right as it is"],
  ]);
});

test.each([
  ["x,z", 1, undefined],
  ["{x,y}", 0, "The module b shares this text, and is right as it is"],
])("a linked file gives one finding when the other module has %s", async (hosts, fixes, reason) => {
  const files = {
    "a/release.tf": release("local.hosts"),
    "a/locals.tf": 'locals {\n  hosts = "x,y"\n}\n',
    "b/locals.tf": `locals {\n  hosts = "${hosts}"\n}\n`,
  };
  expect(await findingsIn(files, ["../a/release.tf", "b/release.tf"])).toEqual([
    ["set-value-comma", fixes, reason],
  ]);
});
