import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeSetValue, formatSetName, guessType, parseSetName } from "../../server/src/helm/set/name.js";
import { nodeAt } from "../../server/src/helm/values/tree.js";
import { HOLE, Text } from "../../server/src/terraform/values/text.js";
import { mergeVector } from "./vector.js";

const pathOf = (name: string) =>
  parseSetName(Text.computed(name)).map((segment) => (segment.kind === "key" ? segment.key : segment.index));

test("gives each segment its place in the name", () => {
  expect(parseSetName(Text.computed(String.raw`a\.b[10].c`))).toEqual([
    { kind: "key", key: "a.b", start: 0, end: 4 },
    { kind: "index", index: 10, start: 4, end: 8 },
    { kind: "key", key: "c", start: 9, end: 10 },
  ]);
});

test.each([
  ["", [""]],
  ["a.", ["a", ""]],
  ["a..b", ["a", "", "b"]],
  ["a[0][1]", ["a", 0, 1]],
  ["a[0].", ["a", 0, ""]],
  ["a[0]b", ["a", 0, "b"]],
  ["a[0", ["a", undefined]],
  ['a["x.y"].b', ["a", undefined, "b"]],
  [`a.${HOLE}x[${HOLE}]`, ["a", `${HOLE}x`, undefined]],
  ["a\\", ["a"]],
])("splits %j", (name, path) => expect(pathOf(name)).toEqual(path));

test.each([
  ["TRUE", true],
  ["Null", null],
  ["0", 0n],
  ["-007", -7n],
  ["007", "007"],
  ["1.5", "1.5"],
  ["9223372036854775808", "9223372036854775808"],
])("guesses the type of %j", (text, value) => expect(guessType(text)).toBe(value));

const unit = fc.oneof(
  fc.constantFrom(...'\\.,=[]{}" \n01'.split("")),
  fc.constantFrom("a", "é", "😀", "\t", "\0"),
);
const key = fc.string({ unit, minLength: 1 }).filter(Boolean);
const paths = fc
  .tuple(key, fc.array(fc.oneof(key, fc.nat(3)), { maxLength: 4 }))
  .map((parts) => parts.flat());

test.each([2, 3] as const)("any key and string read back as themselves on provider %i", (provider) => {
  const property = fc.property(paths, fc.string({ unit }), (path, text) => {
    const name = formatSetName(path);
    const entries = [{ kind: "set", name, value: escapeSetValue(text), type: "string" }] as const;
    const { root, error, outcomes } = mergeVector({ entries }, provider);
    const isLost =
      provider === 2 && text === "" && typeof path.at(-1) === "string" && path.some(Number.isInteger);
    expect(error).toBeUndefined();
    expect(pathOf(name)).toEqual(path);
    expect([...outcomes.values()]).toMatchObject([
      { lost: isLost, assignments: [{ path, node: { value: text } }] },
    ]);
    expect(nodeAt(root, path)?.kind).toBe(isLost ? undefined : "scalar");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
