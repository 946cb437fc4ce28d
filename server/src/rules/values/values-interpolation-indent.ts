import type { ValuesDocument } from "../../helm/values/document.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { replace } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";
import { indentCallOf, type Misplaced, misplacedInterpolations } from "./interpolations.js";

const example = (expression: string) => `values = [<<-YAML\n  resources:\n    \${${expression}}\nYAML\n]`;
const ENCODED = 'yamlencode({ limits = { memory = "1Gi" }, requests = { memory = "1Gi" } })';

export const valuesInterpolationIndent = defineRule({
  id: "values-interpolation-indent",
  severity: "error",
  docs: {
    what: "Finds text of several lines that is interpolated into YAML without its indentation.",
    why: `Only the first line gets the indentation that stands before \`\${\`. The others start at the margin, so the YAML either does not parse, or parses with keys at the wrong depth, which no chart reads.

\`indent\` indents every line but the first. In a \`<<-\` heredoc its width is counted after the common margin is removed. Right after a key, \`jsonencode\` keeps any value on one line.`,
    bad: example(ENCODED),
    good: example(`indent(2, ${ENCODED})`),
  },

  checkValues: (release) =>
    checkDocuments(release, (document) =>
      misplacedInterpolations(document).map((misplaced) =>
        misplaced.column === undefined
          ? afterKey(document, misplaced)
          : unindented(document, misplaced, misplaced.column),
      ),
    ),
});

function unindented(document: ValuesDocument, { passage }: Misplaced, column: number): Problem {
  const { outcome, severity } = failing("Apply", document);
  const call = indentCallOf(passage);
  const name = quoted(textOf(passage.span));
  const cause = call
    ? `${name} starts at column ${column}, and its other lines at column ${call.width}`
    : `only the first line of ${name} is indented`;
  const title = call ? `Indent by ${column}` : `Wrap it in indent(${column}, …)`;
  const edits = call
    ? [replace(call.span, String(column))]
    : wrapExpression(passage.expression, `indent(${column}, `, ")");
  return {
    at: passage.span,
    severity: document.error ? severity : "warning",
    message: `${document.error ? `${outcome} on invalid YAML` : "Lines land outside their block"}: ${cause}. ${title}.`,
    fixes: [{ title, safe: false, edits }],
  };
}

function afterKey(
  document: ValuesDocument,
  { passage: { span, expression }, start, end }: Misplaced,
): Problem {
  const { outcome, severity } = failing("Apply", document);
  const { file, node } = expression;
  const chars = yamlTextOf(document)?.chars ?? "";
  const isEncoded = node?.kind === "call" && node.name.text === "yamlencode";
  // Text that is YAML itself may be meant as a string or as a block.
  const isYaml = /^\s*(- |\S+:\s)/.test(chars.slice(start, end));
  const endsLine = /^[ \t]*(\r?\n|$)/.test(chars.slice(end));
  const edits = isEncoded
    ? [replace(file.span(node.name), "jsonencode")]
    : wrapExpression(expression, "jsonencode(", ")");
  return {
    at: span,
    severity,
    message: `${outcome} on invalid YAML: ${quoted(textOf(span))} gives a block of lines, which cannot follow a key on its line. Use jsonencode(), or indent() on the next line.`,
    fixes: [
      {
        title: "Use jsonencode()",
        safe: false,
        preferred: isEncoded || !isYaml,
        edits: endsLine ? edits : undefined,
      },
    ],
  };
}
