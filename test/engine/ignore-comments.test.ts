import { expect, test } from "vitest";
import { silence } from "../../server/src/engine/ignore-comments.js";
import { applyEdits } from "../../server/src/text/edit.js";
import { engineWith } from "../support/engine.js";

const IGNORE = "# tfhelm-ignore: set-name-escaping";
const block = (key: string, after = "") =>
  `set {\n  name  = "podLabels.${key}.io/x"${after}\n  value = "v"\n}\n`;

const isEscaping = ({ rule }: { rule: string }) => rule === "set-name-escaping";

function reportedKeys(example: string) {
  const { engine, root } = engineWith(example);
  return engine
    .check(root)
    .filter(isEscaping)
    .map(({ message }) => /^"(\w+)/.exec(message)?.[1]);
}

test.each([
  ["the line that it ends", block("a", ` ${IGNORE}`) + block("b"), ["b"]],
  ["the block below", `${IGNORE}\n# Why.\n${block("a")}${block("b")}`, ["b"]],
  ["one of several rules", `// tfhelm-ignore: syntax-error, set-name-escaping\n${block("a")}`, []],
  ["no other rule", `# tfhelm-ignore: syntax-error\n${block("a")}`, ["a"]],
  ["nothing from inside a string", `description = "${IGNORE}"\n${block("a", ' # "')}`, ["a"]],
  [
    "the item below",
    `set = [\n  ${IGNORE}\n  {\n  name = "podLabels.a.io/x"\n  value = "v"\n  },\n  { name = "podLabels.b.io/x", value = "v" },\n]`,
    ["b"],
  ],
  [
    "what a release takes in",
    `locals {\n  n = "podLabels.a.io/x"\n}\n${IGNORE}\nresource "helm_release" "a" {\n  chart = var.c\n  set = [{ name = local.n, value = "v" }]\n}\n`,
    [],
  ],
])("a comment silences %s", (_, example, left) => expect(reportedKeys(example)).toEqual(left));

test("ignoring a line writes a comment above it that silences the finding", () => {
  const { engine, root } = engineWith(block("a"));
  const finding = engine.check(root).find(isEscaping);
  const edit = finding && silence(finding, engine.sources);
  if (!edit) throw new Error("no edit");
  const after = applyEdits(edit.file.text, [edit]);
  expect(after).toContain(`  set {\n    ${IGNORE}\n    name `);
  engine.setUnsavedText(edit.file.path, after);
  expect(engine.check(root).filter(isEscaping)).toEqual([]);
});
