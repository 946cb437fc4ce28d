import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { quoteString } from "../../server/src/hcl/edit/quote.js";
import { setValue } from "../../server/src/helm/edit/value.js";
import { EDIT_CASES, edited } from "../hcl/edit-cases.js";
import { editor, STYLES } from "../helm/edit-support.js";

function terraform(input: string, ...args: string[]): string {
  return execFileSync("terraform", args, { input, encoding: "utf8" });
}

test.each(EDIT_CASES)("terraform fmt agrees: %s", (_, before, change) => {
  expect(terraform(before, "fmt", "-")).toBe(before);
  const after = edited(before, change);
  expect(terraform(after, "fmt", "-")).toBe(after);
});

test("Terraform reads quoted strings as they were meant", () => {
  const texts = ["${a}", "$${a}", "%%{a}", "$%{a}", "$", '"\\', "a\r\n\tb", "\u0001\u007f\u2028", "😀"];
  const printed = terraform(`base64encode(jsonencode([${texts.map(quoteString).join(", ")}]))`, "console");
  expect(JSON.parse(Buffer.from(printed.replaceAll('"', ""), "base64").toString())).toEqual(texts);
});

const RELEASES = STYLES.flatMap(([style, majors, files]) => majors.map((major) => ({ style, major, files })));

test.each(RELEASES)(
  "terraform fmt agrees with a value set in $style on provider $major",
  ({ major, files }) => {
    const result = editor(
      major,
      files,
    )((release) => setValue(release, ["service", "a", "b.c"], { expression: "var.x" }));
    const text = result?.changed["main.tf"] ?? "";
    expect(text).toContain("var.x");
    expect(terraform(text, "fmt", "-")).toBe(text);
  },
);
