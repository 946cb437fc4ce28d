import { removeLines } from "../../hcl/edit/remove.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { Text } from "../../terraform/values/text.js";
import type { Edit } from "../../text/edit.js";
import { defineRule } from "../rule.js";
import { checkDocuments, withText, yamlTextOf } from "./documents.js";
import { misplacedInterpolations } from "./interpolations.js";

export const valuesTextDropped = defineRule({
  id: "values-text-dropped",
  severity: "warning",
  docs: {
    what: "Finds YAML that the provider never reads: after `---`, or indented less than the first line.",
    why: "The provider reads only the first document of each item of `values`, and drops the rest without a word. A document ends at `---`, and also at a line that starts left of its first key.",
    bad: "values = [<<-YAML\n  replicaCount: 2\n  ---\n  logLevel: debug\nYAML\n]",
    good: "values = [<<-YAML\n  replicaCount: 2\n  logLevel: debug\nYAML\n]",
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      const { dropped } = document;
      if (!dropped || document.error || misplacedInterpolations(document).length > 0) return;
      const firstLine = dropped.text.slice(0, dropped.text.chars.search(/[ \t]*(\r?\n|$)/));
      const at = firstLine.span ?? document.site;
      if (dropped.cause === "dedent") {
        const message =
          "Helm never gets this line or any after it: it is indented less than the first key, which ends the document. Line up the top-level keys.";
        yield { at, message };
        return;
      }
      yield {
        at,
        message:
          "Helm never gets what follows this line: the provider reads only the first YAML document. Remove the line, or make the rest another item of values.",
        fixes: [
          { title: "Remove the separator", safe: false, edits: join(document, dropped.text, firstLine) },
        ],
      };
    }),
});

/** Only where the two documents make one in which no key is lost. */
function join(document: ValuesDocument, rest: Text, separator: Text): Edit[] | undefined {
  const text = yamlTextOf(document);
  const { span } = separator;
  if (!text || !span || separator.chars !== "---" || separator.runs.some(({ via }) => via?.length))
    return undefined;
  const joined = withText(document, Text.concat([text.slice(0, text.length - rest.length), rest.slice(3)]));
  const isSound = joined.root && joined.duplicates.length === document.duplicates.length;
  return isSound ? removeLines(span.file, span) : undefined;
}
