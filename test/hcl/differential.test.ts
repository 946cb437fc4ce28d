import fc from "fast-check";
import { expect, test } from "vitest";
import { hclText } from "./generators.js";
import { compareWithHashiCorp } from "./oracle.js";

test("agrees with hcl2json on validity, blocks and literal values", async () => {
  const texts = fc.sample(hclText, { seed: 1, numRuns: 600 });
  let validCount = 0;
  for (const text of texts) {
    const { isValid, differences } = await compareWithHashiCorp(text);
    expect(differences, JSON.stringify(text)).toEqual([]);
    if (isValid) validCount++;
  }
  expect(validCount).toBeGreaterThan(100);
  expect(texts.length - validCount).toBeGreaterThan(100);
});

test.each([
  "a = b.0.1\n",
  "a = b.*.c.*\n",
  "a = b[\n*]\n",
  "a = { for = 1 }\n",
  "a = { b = 1\n, c = 2 }\n",
  "a = f(b..., c)\n",
  "a = 1.e3\n",
  'a = "\\ud800"\n',
  "a = <<A\n\r\nb\rc\nA\n",
  "a = <<A\n$\nA\n",
  "a {\n  b = 1 }\n",
  "a { b {} }\n",
  'a "${b}" {}\n',
  "a = 1\u00a0\n",
])("agrees on the edge case %j", async (text) => {
  expect((await compareWithHashiCorp(text)).differences).toEqual([]);
});
