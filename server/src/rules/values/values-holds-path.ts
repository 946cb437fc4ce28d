import { expressionsAt, topLevelBlockAt } from "../../hcl/edit/syntax.js";
import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { Origin } from "../../terraform/values/value.js";
import { replace } from "../../text/edit.js";
import { encloses, isWithin, textOf } from "../../text/source.js";
import { defineRule, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";
import { comesFromCaller } from "./module-holding.js";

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
      const isFromCaller = comesFromCaller(value, release.resource.instance);
      const isCallersSlip = isFromCaller && !encloses(site, value.origin) && !asksForPath(document);
      const target = isCallersSlip ? inModuleCall(value.origin) : inOwnCode(release, document);
      const isAssumed = hasMark(name, Mark.assumed) || hasMark(value, Mark.assumed);
      const isUrl = name.chars.includes("://");
      const { outcome, severity } = failing("Apply", document);
      if (value.reference?.target.mode === "resource" && value.reference.target.type.startsWith("local_")) {
        yield { at: site, severity, ...generatedFile(document, outcome, name) };
        return;
      }
      const remedy = isUrl ? "Fetch it with the http data source" : "Read it with file()";
      yield {
        at: target ?? (isCallersSlip ? value.origin : site),
        severity,
        message: `${outcome}: values takes YAML text, so ${quoted(name)} is parsed, not opened. ${remedy}.`,
        fixes: [
          {
            title: remedy,
            safe: document.certain && !isAssumed && !isFromCaller,
            edits: target && !isUrl ? wrapExpression(target, "file(", ")") : undefined,
          },
        ],
      };
    }),
});

/** The expression to read the file in. */
function inOwnCode(release: Release, { site, value: { origin } }: ValuesDocument): Origin | undefined {
  const isOwnItem = site.node !== release.resource.argument("values")?.site.node;
  if (isOwnItem && site.node?.kind !== "conditional") return site;
  return encloses(site, origin) || ownershipOf(release, origin) ? origin : undefined;
}

/** A module whose variable is named for a path has left out `file()` itself. */
function asksForPath({ site }: ValuesDocument): boolean {
  return /(file|path)(_?name)?s?\W*$/i.test(textOf(site));
}

/** A caller's local or default can have other uses. */
function inModuleCall(origin: Origin): Origin | undefined {
  const around = expressionsAt(origin.file, origin.start).filter((node) => !isWithin(node, origin));
  const isPassedOn = around.every(
    ({ kind }) => kind === "tuple" || kind === "object" || kind === "conditional",
  );
  return isPassedOn && topLevelBlockAt(origin.file, origin.start)?.type.text === "module"
    ? origin
    : undefined;
}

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
