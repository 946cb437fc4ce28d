import { ownershipOf } from "../../helm/edit/ownership.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { replace } from "../../text/edit.js";
import { defineRule, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";

export const valuesHoldsPath = defineRule({
  id: "values-holds-path",
  severity: "error",
  docs: {
    what: "Finds a file's name in `values`, where its content belongs.",
    why: `Unlike \`helm --values\`, the provider opens no files. It parses the name itself as YAML, and apply fails with "cannot unmarshal string into Go value of type map".`,
    bad: { "main.tf": 'values = ["${path.module}/values.yaml"]', "values.yaml": "replicaCount: 2\n" },
    good: { "main.tf": 'values = [file("${path.module}/values.yaml")]', "values.yaml": "replicaCount: 2\n" },
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      const name = pathIn(document);
      if (!name) return;
      const { site, value } = document;
      const isOwnItem = site.node !== release.resource.argument("values")?.site.node;
      const isPlainItem = isOwnItem && site.node?.kind !== "conditional";
      const isInList =
        site.file === value.origin.file && site.start <= value.origin.start && value.origin.end <= site.end;
      const target = isPlainItem
        ? site
        : isInList || ownershipOf(release, value.origin)
          ? value.origin
          : undefined;
      const isUrl = name.chars.includes("://");
      const { outcome, severity } = failing("Apply", document);
      if (value.reference?.target.mode === "resource" && value.reference.target.type.startsWith("local_")) {
        yield { at: site, severity, ...generatedFile(document, outcome, name) };
        return;
      }
      const remedy = isUrl ? "Fetch it with the http data source" : "Read it with file()";
      yield {
        at: target ?? site,
        severity,
        message: `${outcome}: values takes YAML text, so ${quoted(name)} is parsed, not opened. ${remedy}.`,
        fixes: [
          {
            title: remedy,
            safe: document.certain && !hasMark(name, Mark.assumed) && !hasMark(value, Mark.assumed),
            edits: target && !isUrl ? wrapExpression(target, "file(", ")") : undefined,
          },
        ],
      };
    }),
});

/** `file()` would fail on the first plan, when the resource has not written the file yet. */
function generatedFile({ site: { file, node } }: ValuesDocument, outcome: string, name: Text): Verdict {
  const attribute = node?.kind === "get-attribute" && node.name.text === "filename" ? node.name : undefined;
  const title = "Pass its content";
  return {
    message: `${outcome}: values takes YAML text, so ${quoted(name)} is parsed, not opened. ${title}.`,
    fixes: [{ title, safe: false, edits: attribute && [replace(file.span(attribute), "content")] }],
  };
}

/** The document's text, if that is just a file's name. */
export function pathIn(document: ValuesDocument): Text | undefined {
  const text = yamlTextOf(document);
  if (!text || /:\s|\n|^\s*[#{]/.test(text.chars) || text.runs.some(({ quoting }) => quoting === "plain")) {
    return undefined;
  }
  if (/\.(ya?ml|json|tftpl|tpl|tmpl)$/i.test(text.chars)) return text;
  return text.isKnown && /^\.{0,2}\/\S+$/.test(text.chars) ? text : undefined;
}
