import path from "node:path";
import { expect, test } from "vitest";
import { hover } from "../../server/src/features/hover/hover.js";
import { exampleFiles } from "../../server/src/rules/example.js";
import type { Example } from "../../server/src/rules/rule.js";
import { engineWith, requiring } from "../support/engine.js";

/** The hover at `$0`. */
function hoverIn(example: Example) {
  const files = exampleFiles(example);
  const [name, text] = Object.entries(files).find(([, content]) => content.includes("$0")) ?? ["", ""];
  const { engine, root } = engineWith({ ...files, [name]: text.replace("$0", "") });
  const read = engine.sources.read(path.join(root, name));
  if (read.status !== "read") throw new Error(`${name} is ${read.status}`);
  return hover(engine.helmModules(root), read.source, text.indexOf("$0"))?.markdown;
}

test("shows the YAML and the type that an entry becomes", () => {
  expect(hoverIn('set = [{ name = "a.b$0.c", value = "3" }]')).toBe(
    "Helm gets an integer:\n\n```yaml\na:\n  b:\n    c: 3\n```",
  );
  expect(hoverIn('set = [{ name = "a", value = "o$0n" }]')).toBe(
    'Helm gets a string:\n\n```yaml\na: "on"\n```',
  );
});

test("shows the expression of an unknown value", () => {
  const module =
    'resource "x" "y" {}\nresource "helm_release" "a" {\n  set = [{ name = "$0ip", value = x.y.address }]\n}';
  expect(hoverIn(module)).toContain("ip: ${x.y.address}");
});

test("masks a secret, in an error too", () => {
  expect(hoverIn('set_sensitive = [{ name = "$0a", value = "hunter2" }]')).toContain("a: (sensitive value)");
  expect(hoverIn('set_sensitive = [{ name = "$0a", value = "x,hunter2" }]')).not.toContain("hunter2");
});

test("masks the keys that commas cut out of a secret, and no others", () => {
  expect(hoverIn('set_sensitive = [{ name = "$0a", value = "x,hunter2.b=1" }]')).toBe(
    "Helm gets 2 values:\n\n```yaml\na: (sensitive value)\n(sensitive key 1): (sensitive value)\n```",
  );
  expect(hoverIn('set = [{ name = "$0a", value = sensitive("x,hunter2=1") }]')).not.toContain("hunter2");
  expect(hoverIn('set = [{ name = "$0a", value = "x,b=1" }]')).toContain("a: x\nb: 1");
});

test("keeps a value from closing the code block", () => {
  expect(hoverIn('set = [{ name = "$0a", value = "x\\n```\\n# y" }]')).toMatch(/````yaml\n[^]*\n````$/);
});

test("explains an annotation even while it is badly escaped, with the grant that it needs", () => {
  const key = "service.beta.kubernetes.io/azure-load-balancer-resource-group";
  expect(hoverIn(`set = [{ name = "service.annotations.$0${key}", value = "a" }]`)).toContain(
    "Network Contributor",
  );
});

test("lists the values of an annotation in a values file", () => {
  const markdown = hoverIn({
    "main.tf": 'values = [file("values.yaml")]',
    "values.yaml": "annotations:\n  alb.ingress.kubernetes.io/sch$0eme: internal\n",
  });
  expect(markdown).toMatch(/Takes one of .*`internet-facing`/);
});

test("gives an argument's meaning, default and trap", () => {
  expect(hoverIn("time$0out = 600")).toMatch(/seconds[^]*\*\*Default:\*\* `300`[^]*milliseconds/);
});

test("says which provider applies, and why", () => {
  const main = 'resource "helm_$0release" "a" {\n  set {}\n}';
  expect(hoverIn({ "main.tf": main })).toMatch(/provider \*\*2\*\* applies: .*syntax/);
  expect(hoverIn({ "main.tf": main, ...requiring(3) })).toMatch(/provider \*\*3\*\* applies: the constraint/);
});

test("has nothing to say elsewhere", () => {
  expect(hoverIn('description = "te$0xt"')).toBeUndefined();
});
