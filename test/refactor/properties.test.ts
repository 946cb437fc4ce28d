import fc from "fast-check";
import { expect, test } from "vitest";
import { planFixes } from "../../server/src/engine/fixes/plan.js";
import { quoteString } from "../../server/src/hcl/edit/quote.js";
import { release } from "../helm/edit-support.js";
import { entries, moduleWith } from "./support.js";

const KEYS = ["a", "b", "c", "d", "on", "for", "x\\.y/z", "l[0]", "l[1]", "é", "1", "k\\=\\,"];
const VALUES = [
  "",
  "x",
  "true",
  "FALSE",
  "null",
  "0",
  "007",
  "-5",
  "1.5",
  "1000000",
  "a\\,b",
  "{a,1}",
  "${x}",
  "no",
  ' "q"\n',
  "\\\\",
];
const FAULTY_KEYS = [
  "podAnnotations.example.com/a",
  'podLabels."a\\.io/b"',
  "env.0.name",
  "env[2]",
  "a=b",
  "a",
  "a\\.b",
  "podAnnotations.a",
];
const FAULTY_VALUES = ["a,b", "x,b=y", '{"k":"v"}', "C:\\temp", "true", "12", "{{ x }}", "x"];

const listOf = (name: fc.Arbitrary<string>, value: fc.Arbitrary<string>) =>
  fc.array(fc.tuple(name.map(quoteString), value, fc.constantFrom("", "", '"string"')), {
    minLength: 1,
    maxLength: 4,
  });
const path = fc.array(fc.constantFrom(...KEYS), { minLength: 1, maxLength: 3 }).map((keys) => keys.join("."));
const document = fc.constantFrom(
  "",
  'values = ["l: [p, q]\\nb: { c: 1 }"]\n',
  'values = [yamlencode({\n  a = {\n    b = "old"\n    l = [1]\n  }\n})]\n',
);

test.each([2, 3] as const)("moving entries keeps the values on provider %i", (major) => {
  const { move, values } = moduleWith(major);
  let moves = 0;
  const property = fc.property(
    document,
    listOf(path, fc.constantFrom(...VALUES).map(quoteString)),
    (above, list) => {
      const before = release(above + entries(major, ...list));
      const moved = move(before);
      if (!moved) return;
      moves++;
      // What the quick test offers, the proof has to accept.
      expect(moved.text).toContain("yamlencode");
      expect(values(moved.text ?? "")).toEqual(values(before));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect(moves).toBeGreaterThan(75);
});

test.each([2, 3] as const)("fixing twice equals fixing once on provider %i", (major) => {
  const { engine, root, main } = moduleWith(major);
  const fixed = (text: string) => {
    engine.setUnsavedText(main, text);
    return (
      planFixes(
        engine,
        () => engine.check(root),
        () => true,
      ).rewrites[0]?.after ?? text
    );
  };
  const value = fc.constantFrom(
    ...FAULTY_VALUES.map(quoteString),
    '["a"]',
    "{ a = 1 }",
    "null",
    'join(",", ["a", "b"])',
  );
  let changes = 0;
  const property = fc.property(document, listOf(fc.constantFrom(...FAULTY_KEYS), value), (above, list) => {
    const before = release(above + entries(major, ...list));
    const once = fixed(before);
    if (once !== before) changes++;
    expect(fixed(once)).toBe(once);
    // Fixes that undo each other can end on the same text, so none may be left.
    expect(engine.check(root).flatMap(({ fixes }) => fixes.filter(({ preferred }) => preferred))).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 80 });
  expect(changes).toBeGreaterThan(40);
});
