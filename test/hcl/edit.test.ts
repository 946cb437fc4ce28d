import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { quoteString } from "../../server/src/hcl/edit/quote.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { literalString } from "../../server/src/hcl/query.js";
import { SourceFile } from "../../server/src/text/source.js";
import { EDIT_CASES, edited, set } from "./edit-cases.js";

describe.each(EDIT_CASES)("%s", (_, before, change, after) => {
  test("with LF", () => expect(edited(before, change)).toBe(after));

  test("with CRLF", () => {
    expect(edited(before.replaceAll("\n", "\r\n"), change)).toBe(after.replaceAll("\n", "\r\n"));
  });
});

test("follows the file's indentation", () => {
  expect(edited("b {\n\ta = 1\n}\n", set("x", "[\n  1,\n]"))).toBe(
    "b {\n\ta = 1\n\n\tx = [\n\t\t1,\n\t]\n}\n",
  );
});

test("leaves the groups that it does not touch alone", () => {
  expect(edited("b {\n  a=1\n  bb   = 2\n\n  c = 3\n}\n", set("dd", "4"))).toBe(
    "b {\n  a=1\n  bb   = 2\n\n  c  = 3\n  dd = 4\n}\n",
  );
});

test("leaves the group above a new block alone", () => {
  expect(edited("b {\n  a=1\n  bb = 2\n}\n", set("x", "[\n]"))).toBe(
    "b {\n  a=1\n  bb = 2\n\n  x = [\n  ]\n}\n",
  );
});

test("aligns beside a line that does not parse", () => {
  expect(edited('b {\n  z = "open = \n\n  a = 1\n}\n', set("long", "2"))).toBe(
    'b {\n  z = "open = \n\n  a    = 1\n  long = 2\n}\n',
  );
});

test("any quoted string reads back as itself", () => {
  const unit = fc.constantFrom(...'$%{}~"\\\n\r\t\0 a\u2028'.split(""), "${", "$${", "😀");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const { body, errors } = parseHcl(new SourceFile("/main.tf", `x = ${quoteString(text)}\n`));
      expect(errors).toEqual([]);
      expect(literalString(body.attributes[0]?.value)).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});
