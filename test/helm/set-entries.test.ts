import { describe, expect, test } from "vitest";
import { nodeAt } from "../../server/src/helm/values/tree.js";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { OPEN, releaseWith, shape, sourceOf } from "./hcl-inputs.js";

const list = (kind: string, ...entries: [string, string][]) =>
  `${kind} = [${entries.map(([name, value]) => `{ name = "${name}", value = ${value} }`).join(", ")}]\n`;
const blocks = (...entries: [string, string][]) =>
  entries.map(([name, value]) => `set {\n name = "${name}"\n value = ${value}\n}\n`).join("");
const withEntry = (name: string, value: string) => releaseWith(list("set", [name, value]));

test("keys and values point at their text, escapes included", () => {
  const { root } = withEntry(String.raw`a\\.b.c`, '"{one,two}"');
  expect(sourceOf(root.members.get("a.b")?.key)).toBe(String.raw`a\\.b`);
  expect(sourceOf(nodeAt(root, ["a.b", "c", 1]))).toBe("two");
  expect(nodeAt(root, ["a.b", "c"])?.from?.kind).toBe("string");
});

test("a comma adds an assignment at the root", () => {
  const [outcome] = withEntry("a.b", '"x,c=1"').inOrder;
  expect(outcome?.assignments.map(({ path, node }) => [path, shape(node)])).toEqual([
    [["a", "b"], "x"],
    [["c"], 1n],
  ]);
  expect(outcome?.commas.map(sourceOf)).toEqual([","]);
});

test.each([
  ["a", '"x,yz"', "key-without-value", "value", "yz"],
  ["a", '"x,y.z"', "key-without-value", "value", "z"],
  ["a", '"{x,y"', "unterminated-list", "value", "{x,y"],
  ["a..b", '"x"', "empty-key", "name", "a"],
  ["a[b].c", '"x"', "bad-index", "name", "[b]"],
  ["a[0]b", '"x"', "text-after-index", "name", "b"],
  ["a[-1]", '"x"', "negative-index", "name", "[-1]"],
  ["a", '["x"]', "not-a-string", "value", '["x"]'],
])("%s = %s fails with %s", (name, value, code, part, source) => {
  const error = withEntry(name, value).inOrder[0]?.error;
  expect([error?.code, error?.part, sourceOf(error)]).toEqual([code, part, source]);
});

test("a conflict names what is in the way, and merging goes on", () => {
  const { root, error, entries, inOrder } = releaseWith(
    list("set", ["a", '"text"'], ["a.b", "1"], ["c", "2"]),
  );
  expect(error).toMatchObject({ input: entries[1], crash: true });
  expect(sourceOf(inOrder[1]?.error?.conflictsWith)).toBe("text");
  expect(shape(root)).toEqual({ a: { b: 1n }, c: 2n });
});

test("each value remembers all that it overrode", () => {
  const writeOnly = `${list("set_wo", ["a", "4"], ["a", "5"])}set_wo_revision = 1`;
  const { root } = releaseWith(`values = ["a: 1", "a: 2"]\n${list("set", ["a", "3"])}${writeOnly}`);
  const chain = [];
  for (let node = nodeAt(root, ["a"]); node; node = node.overrode) chain.push(shape(node));
  expect(chain).toEqual([5n, 4n, 3n, 2, 1]);
});

test("filling a gap in a list overrides nothing", () => {
  const { root } = releaseWith(list("set", ["a[1]", "1"], ["a[0]", "0"]));
  expect(nodeAt(root, ["a", 0])).toMatchObject({ value: 0n, overrode: undefined });
});

test("a huge index leaves the list open instead of building it", () => {
  expect(shape(withEntry("a[4000000000].b", "1").root)).toEqual({ a: ["..."] });
});

test("a name of thousands of keys does not overflow the stack", () => {
  expect(withEntry("k.".repeat(20_000) + "k", "1").error).toBeUndefined();
});

test("an uncertain entry is checked but not merged", () => {
  const { root, error, inOrder } = releaseWith('set = var.on ? [{ name = "a", value = "x,y" }] : []');
  expect([root.members.size, error, inOrder[0]?.error?.code]).toEqual([0, undefined, "key-without-value"]);
});

describe("provider 2", () => {
  test("applies identical blocks once", () => {
    const { root, entries, inOrder } = releaseWith(blocks(["a", "1"], ["a", "1"]), 2);
    expect(nodeAt(root, ["a"])?.overrode).toBeUndefined();
    expect(inOrder[1]?.collapsedInto).toBe(entries[0]);
  });

  test("loses an empty value, unless unknown values may hold its item", () => {
    const entry = blocks(["env[0].value", '""']);
    expect(releaseWith(entry, 2).inOrder[0]?.lost).toBe(true);
    expect(releaseWith(`values = [var.x]\n${entry}`, 2).inOrder[0]?.lost).toBe(false);
  });

  test("claims no conflict that depends on an unknown order", () => {
    const { error, inOrder } = releaseWith(blocks(["a", "1"], ["a.b", "var.x"]), 2);
    expect([error, inOrder[1]?.orderUnknown]).toEqual([undefined, true]);
  });
});

describe("unknown parts", () => {
  test.each([
    ["a", "var.x", { a: "?" }],
    ["a", '"${var.x},b=1"', { a: "?", b: 1n }],
    ["a", '"${var.x},${var.y}"', { a: "?", ...OPEN }],
    ["a", '"{x,${var.x}}"', { a: ["x", "?", "..."] }],
    ["a", '"{${var.x}"', { a: "?" }],
    ["a.${var.x}.c", "1", { a: OPEN }],
    ["a[${var.x}].c", "1", { a: ["..."] }],
    ["a[0]${var.x}", "1", { a: ["..."] }],
  ])("%s = %s", (name, value, expected) => {
    const { root, error } = withEntry(name, value);
    expect([shape(root), error]).toEqual([expected, undefined]);
  });

  test("a known comma still fails", () => {
    expect(withEntry("a", '"${var.x},b"').inOrder[0]?.error?.code).toBe("key-without-value");
    expect(withEntry("${var.x}", '"a,b"').inOrder[0]?.error?.code).toBe("key-without-value");
  });

  test("an unknown type matters only to text that Helm would convert", () => {
    const set =
      'set = [{ name = "a", value = "1", type = var.x }, { name = "b", value = "s", type = var.x }]';
    expect(shape(releaseWith(set).root)).toEqual({ a: "?", b: "s" });
  });

  test("an unknown list is open", () => {
    expect(shape(releaseWith(list("set_list", ["a", "var.x"])).root)).toEqual({ a: ["?", "..."] });
  });

  test("an unknown document can clear a conflict", () => {
    const { root, error } = releaseWith(`values = ["a: 1", var.x]\n${list("set", ["a.b", "1"])}`);
    expect([shape(root), error]).toEqual([{ a: { b: 1n }, ...OPEN }, undefined]);
  });
});

describe("secrets", () => {
  test.each(["set_sensitive", "set_wo"])("%s marks its values", (kind) => {
    const { root } = releaseWith(list(kind, ["a.b", '"x"'], ["a.empty", '""']) + list("set", ["a.c", '"x"']));
    const marks = [["a"], ["a", "b"], ["a", "empty"], ["a", "c"]].map((path) => nodeAt(root, path)?.marks);
    expect(marks).toEqual([Mark.none, Mark.sensitive, Mark.sensitive, Mark.none]);
  });

  test.each([
    ["set_sensitive", '"hunter,two"'],
    ["set_sensitive", '"hunter,two.x"'],
    ["set_sensitive", '"hunter,x[two]"'],
    ["set", "var.secret"],
    ["set_list", '["}${var.secret}"]'],
  ])("the error for %s = %s holds no part of it", (kind, value) => {
    const message = releaseWith(list(kind, ["password", value])).error?.message;
    expect(message).toContain('"password" with value (sensitive value)');
    expect(message).not.toMatch(/hunter|two/);
  });

  test("a key that a comma makes of a secret is marked", () => {
    const { root } = releaseWith(list("set_sensitive", ["a", '"x,part=1"']));
    expect([...root.members.values()].map(({ key }) => key.marks)).toEqual([Mark.none, Mark.sensitive]);
  });
});
