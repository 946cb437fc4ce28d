import path from "node:path";
import picocolors from "picocolors";
import { expect, test } from "vitest";
import { codeFrame } from "../../server/src/cli/report/code-frame.js";
import { jsonReport } from "../../server/src/cli/report/json.js";
import { patchOf } from "../../server/src/cli/report/patch.js";
import { SecretLines } from "../../server/src/cli/report/secret-lines.js";
import { textReport } from "../../server/src/cli/report/text.js";
import type { Finding } from "../../server/src/engine/finding.js";
import { SourceFile } from "../../server/src/text/source.js";

const NO_COLORS = picocolors.createColors(false);

function spanOf(marked: string, name = "main.tf") {
  const file = new SourceFile(path.resolve(name), marked.replace(/[«»]/g, ""));
  return file.span({ start: marked.indexOf("«"), end: marked.indexOf("»") - 1 });
}

function finding(marked: string, more: Partial<Finding> = {}): Finding {
  const at = spanOf(marked);
  return {
    rule: "r",
    severity: "warning",
    message: "m",
    at,
    fixes: [],
    context: [],
    holdsSecret: false,
    environments: [],
    ...more,
  };
}

const report = (findings: Finding[]) =>
  textReport(
    {
      findings,
      baselined: [],
      fixed: 0,
      modules: 1,
      unread: [],
      charts: { releases: 0, checked: 0, unchecked: [] },
    },
    NO_COLORS,
    new SecretLines(findings),
  );

test.each([
  ["tabs", "\ta =\t«b»", "   1 |     a =    b", "     |            ^"],
  ["wide characters", '"日😀" «本e\u0301»', '   1 | "日😀" 本e\u0301', "     |        ^^^"],
  ["CRLF", "a\r\nb «c\r\nd»\r\n", "   2 | b c", "     |   ^"],
  ["an empty range at the end", "a =«»", "   1 | a =", "     |    ^"],
  ["control characters", "\x1b«b»", "   1 | \\u001bb", "     |       ^"],
])("a code frame lines up under %s", (_, marked, ...lines) => {
  expect(codeFrame(spanOf(marked), String, NO_COLORS)).toEqual(lines);
});

test("a long line is cut around the range", () => {
  const [line = "", carets = ""] = codeFrame(
    spanOf(`${"a".repeat(9000)}«b»${"c".repeat(9000)}`),
    String,
    NO_COLORS,
  );
  expect(line).toMatch(/^ {3}1 \| …a{100}bc{80}…$/);
  expect(carets.indexOf("^")).toBe(line.indexOf("b"));
});

test("control characters in a name, a message or a title reach no terminal", () => {
  const text = "\x1b[2J\u009b\u202e\r\n::error::";
  const fixes = [{ title: text, safe: true, preferred: true, edits: [] }];
  const findings = [finding("", { at: spanOf("«a»", text), message: text, fixes })];
  expect(report(findings).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(report(findings)).not.toMatch(/^::/m);
  const json = jsonReport({
    findings,
    baselined: [],
    unread: [],
    charts: { releases: 0, checked: 0, unchecked: [] },
  });
  expect(json.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(json)).toMatchObject({
    findings: [{ message: text }],
  });
});

test("a line that holds a secret is shown by no finding", () => {
  const output = report([finding('«a» = "hunter2"'), finding('a = «"hunter2"»', { holdsSecret: true })]);
  expect(output).not.toContain("hunter2");
  expect(output.match(/this line holds a secret/g)).toHaveLength(2);
});

test("a patch leaves a secret out of its context, and is withheld if it changes that line", () => {
  const secret = finding("«hunter2»\nb\nc\nd\n", { holdsSecret: true });
  const patchTo = (after: string) => patchOf({ before: secret.at.file, after }, new SecretLines([secret]));
  expect(patchTo("hunter2\nb\nC\nd\n")).toBe(
    "--- a/main.tf\n+++ b/main.tf\n@@ -2,3 +2,3 @@\n b\n-c\n+C\n d\n",
  );
  expect(patchTo(" hunter2\nb\nc\nd\n")).toBeUndefined();
});

test("the summary counts only the fixes that the command would apply", () => {
  const fixedBy = (safe: boolean, preferred: boolean) =>
    finding("«a»", { fixes: [{ title: "t", safe, preferred, edits: [] }] });
  const findings = [fixedBy(true, true), fixedBy(false, true), fixedBy(true, false)];
  expect(report([...findings, finding("«a»", { severity: "error" })])).toContain(
    "1 error, 3 warnings in 1 module.\n1 can be fixed with --fix.\n1 more can be fixed with --fix --unsafe-fixes",
  );
});
