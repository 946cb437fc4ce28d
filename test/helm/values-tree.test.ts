import { expect, test } from "vitest";
import { formatPath, mayBeSet, toPlain, walk } from "../../server/src/helm/values/tree.js";
import { releaseWith } from "./hcl-inputs.js";

const rootOf = (yaml: string) => releaseWith(`values = [<<EOT\n${yaml}\nEOT\n]`).root;

test("walks parents first, in source order", () => {
  const visits = Array.from(walk(rootOf("a: [1, {b: 2}]\nx.io/y: 3")), ({ path, key }) => [
    formatPath(path),
    key?.chars,
  ]);
  expect(visits).toEqual([
    ["", undefined],
    ["a", "a"],
    ["a[0]", undefined],
    ["a[1]", undefined],
    ["a[1].b", "b"],
    ['"x.io/y"', "x.io/y"],
  ]);
});

test("plain values list what is unknown, and keep __proto__ as a key", () => {
  const { values, unknown, open } = toPlain(rootOf("__proto__: {a: 1}\nb: [${var.x}]"));
  expect(JSON.stringify(values)).toBe('{"__proto__":{"a":1},"b":[null]}');
  expect([unknown, open]).toEqual([[["b", 0]], [["b"]]]);
});

test.each([
  [["a", "b"], true],
  [["a", "c"], false],
  [["a", "b", "c"], false],
  [["unknown", "x", 0], true],
  [["open", "x", "y"], true],
  [["absent"], false],
])("whether %j may be set", (path, expected) => {
  expect(mayBeSet(rootOf("a: {b: 1}\nunknown: ${var.x}\nopen:\n  ${var.x}: 1"), path)).toBe(expected);
});
