import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { quoteString } from "../../server/src/hcl/edit/quote.js";
import { removeValue, setValue } from "../../server/src/helm/edit/value.js";
import type { Release } from "../../server/src/helm/release.js";
import type { ValuesPath } from "../../server/src/helm/values/node.js";
import { nodeAt, walk } from "../../server/src/helm/values/tree.js";
import { editor, STYLES } from "./edit-support.js";

const PIECES = [..." .,=[]{}\\\"'$%#:-~&*!|>\n\r\tab0é".split(""), "${", "%{", "😀", "\u0085", "<<", "EOT"];
const WORDS = ["true", "null", "no", "On", "007", "12", "1.10", "1e3", "<<", "for", "__proto__", "", "EOT"];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 8 }),
  fc.constantFrom(...WORDS),
);
const path = fc
  .tuple(fc.constantFrom<string[]>([], ["service"]), fc.array(text, { minLength: 1, maxLength: 2 }))
  .map((parts) => parts.flat());

function leaves({ values }: Release): Record<string, unknown> {
  const scalars = Array.from(walk(values)).flatMap(({ path: at, node }) =>
    node.kind === "scalar"
      ? [leaf(at, typeof node.value === "bigint" ? Number(node.value) : node.value)]
      : [],
  );
  return Object.fromEntries(scalars);
}

function leaf(at: ValuesPath, value: unknown): [string, unknown] {
  return [JSON.stringify(at), value];
}

const START = [leaf(["service", "port"], 80), leaf(["other"], 1)];
const CASES = STYLES.flatMap(([style, majors, files]) => majors.map((major) => ({ style, major, files })));

describe.each(CASES)("$style on provider $major", ({ style, major, files }) => {
  test.each(["\n", "\r\n"])("any key and any string read back as themselves, with %j", (lineEnd) => {
    const converted = Object.entries(files).map(([name, body]) => [name, body.replaceAll("\n", lineEnd)]);
    const edit = editor(major, Object.fromEntries(converted));
    const property = fc.property(path, text, fc.boolean(), (at, value, isBeside) => {
      const result = edit((release) => {
        const beside = isBeside ? nodeAt(release.values, ["service", "port"]) : undefined;
        return setValue(release, at, { expression: quoteString(value) }, { beside });
      });
      const written = Object.values(result?.changed ?? {}).join("");
      expect(result?.after.error, written).toBeUndefined();
      expect(result && leaves(result.after), written).toEqual(
        Object.fromEntries([...START, leaf(at, value)]),
      );
      if (lineEnd === "\r\n") expect(written).not.toMatch(/(?<!\r)\n/);
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
  });

  test("a computed string arrives as a string", () => {
    const value = { expression: 'lower("TRUE")', isString: true };
    const result = editor(major, files)((release) => setValue(release, ["service", "a.b"], value));
    expect(result && leaves(result.after)).toEqual(
      Object.fromEntries([...START, leaf(["service", "a.b"], "true")]),
    );
  });

  const isLoopOrVariable = ["a dynamic block", "a for expression", "concat", "a variable"].includes(style);

  test("a value is replaced, unless a loop or a variable gives it", () => {
    const result = editor(
      major,
      files,
    )((release) => setValue(release, ["service", "port"], { expression: "443" }));
    const expected = Object.fromEntries([...START, leaf(["service", "port"], 443)]);
    expect(result && leaves(result.after)).toEqual(isLoopOrVariable ? undefined : expected);
  });

  test("a value is removed, and leaves no null behind", () => {
    const result = editor(
      major,
      files,
    )((release) => {
      const node = nodeAt(release.values, ["service", "port"]);
      return node && removeValue(release, ["service", "port"], node);
    });
    const isRefused = isLoopOrVariable || ["a heredoc with a directive", "a quoted string"].includes(style);
    expect(result && leaves(result.after)).toEqual(
      isRefused ? undefined : Object.fromEntries([leaf(["other"], 1)]),
    );
  });
});
