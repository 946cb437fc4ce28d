import type { ValuesDocument } from "../../helm/values/document.js";
import { walk } from "../../helm/values/tree.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { HOLE, type Passage, type Text } from "../../terraform/values/text.js";
import { lineStart, textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, yamlTextOf } from "./documents.js";
import { isWholeValue } from "./interpolations.js";

const example = (value: string) =>
  `variable "channel" {\n  default = "#alerts"\n}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n  values = ["channel: \${${value}}"]\n}\n`;

/** A key or a dash, and then unquoted text. */
const BARE_VALUE_SO_FAR = new RegExp(
  `^ *(?:(?:- +)*[\\w./"'${HOLE}-]+: +|(?:- +)+)(?:[^\\s"'#|>[{][^#]* )?$`,
);

export const valuesCutAtHash = defineRule({
  id: "values-cut-at-hash",
  severity: "warning",
  docs: {
    what: "Finds interpolated values that YAML reads as a comment, from their `#` on.",
    why: "Outside quotes, a `#` after a space starts a comment. A chat channel or a colour therefore arrives as null, which also removes the chart's default, and other text is cut short. `jsonencode` quotes any string for YAML.",
    bad: example("var.channel"),
    good: example("jsonencode(var.channel)"),
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      const text = yamlTextOf(document);
      if (!text || !document.root) return;
      for (const { index } of text.chars.matchAll(/(?<= )#(?=\S)/g)) {
        const passage = text.runAt(index)?.via?.find(bringsOneLine);
        const before = text.chars.slice(lineStart(text.chars, index), index);
        if (!passage || !BARE_VALUE_SO_FAR.test(before) || isInsideText(document, text, index)) continue;
        const { span, expression } = passage;
        yield {
          at: span,
          message: `Helm never gets ${quoted(textOf(expression))} from its "#" on: outside quotes, that starts a YAML comment. Quote the value.`,
          fixes: [
            {
              title: "Quote it with jsonencode()",
              safe: false,
              edits: isWholeValue(passage) ? wrapExpression(expression, "jsonencode(", ")") : undefined,
            },
          ],
        };
      }
    }),
});

/** Lines of YAML have comments of their own, and a conditional can give one on purpose. */
function bringsOneLine({ value, expression }: Passage): boolean {
  return (
    value.kind === "string" && !/\n|: /.test(value.text.chars) && expression.node?.kind !== "conditional"
  );
}

/** A block of text can hold lines that look like keys. */
function isInsideText({ root }: ValuesDocument, text: Text, offset: number): boolean {
  const line = text.chars.slice(lineStart(text.chars, offset), offset + 1).trim();
  return [...(root ? walk(root) : [])].some(
    ({ node }) => node.kind !== "map" && node.kind !== "list" && node.text?.chars.includes(line),
  );
}
