import path from "node:path";
import { formatInlineObject, isJsonFile } from "../../hcl/edit/layout.js";
import { parseTemplateFile } from "../../hcl/parse.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { walk } from "../../helm/values/tree.js";
import { freeNames } from "../../terraform/evaluate/free-names.js";
import type { Module } from "../../terraform/modules/module.js";
import type { Origin } from "../../terraform/values/value.js";
import { type Edit, insert, replace } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";
import { referenceNamed } from "./placeholders.js";

const TEMPLATE = { "values.tftpl": "host: ${host}\n" };

export const templateReadWithFile = defineRule({
  id: "template-read-with-file",
  severity: "warning",
  docs: {
    what: "Finds Terraform templates that are read with `file`.",
    why: `\`file\` fills in nothing, so the text \`\${host}\` itself reaches the cluster.

A file counts as a template when it has directives or \`\${var.…}\`, is named like one, or has a placeholder named after a variable or local of the module. Placeholders in upper case, and those in scripts, dashboards and log configuration, are taken to be another program's.`,
    bad: { "main.tf": 'values = [file("${path.module}/values.tftpl")]', ...TEMPLATE },
    good: {
      "main.tf": 'values = [templatefile("${path.module}/values.tftpl", { host = "example.com" })]',
      ...TEMPLATE,
    },
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      const { module } = release.resource.instance;
      const template = unrenderedTemplate(document, module);
      if (!template) return;
      const { origin } = document.value;
      const { outcome, severity } = failing("Apply", document);
      const example = quoted(template.example);
      yield {
        at: origin,
        severity: document.error ? severity : "warning",
        message: `${document.error ? `${outcome} on ${example}` : `The chart gets the text ${example} itself`}: file() does not render ${path.basename(template.file.path)}. Read it with templatefile().`,
        fixes: [
          { title: "Read it with templatefile()", safe: false, edits: render(origin, template.file, module) },
        ],
      };
    }),
});

const CERTAIN_SYNTAX =
  /(?<!%)%\{[ ~]*(if|for) [^}\n]*\}|(?<!\$)\$\{ *((var|local)\.|(indent|jsonencode|yamlencode|join)\()[^}\n]*\}/;
const PLACEHOLDER = /(?<!\$)\$\{ *([A-Za-z]\w*)[\w.]* *\}/g;
const FOREIGN_KEY =
  /dashboard|datasource|^(command|args)$|script|fluent|relabel|replacement|filters|outputs|parsers|pipeline/i;

/** The file that a document is read from, if it shows signs of being a Terraform template. */
export function unrenderedTemplate(document: ValuesDocument, module: Module) {
  const { node } = document.value.origin;
  const run = yamlTextOf(document)?.runs.at(-1);
  const file = run?.quoting === "plain" ? run.span?.file : undefined;
  if (node?.kind !== "call" || node.name.text !== "file" || !file || !/[$%]\{/.test(file.text))
    return undefined;

  const code = file.text.replace(/^[ \t]*#.*/gm, "");
  const isNamedTemplate = /\.(tftpl|tpl|tmpl)(\.|$)/.test(path.basename(file.path));
  const texts = document.root ? ordinaryStrings(document) : [code];
  const placeholder = texts
    .flatMap((text) => [...text.matchAll(PLACEHOLDER)])
    .find(([, name = ""]) => /[a-z]/.test(name) && (isNamedTemplate || referenceNamed(name, module)));
  // With both signs, a name in a script or a block of configuration counts too.
  const declared = [...code.matchAll(PLACEHOLDER)].find(
    ([, name = ""]) => isNamedTemplate && referenceNamed(name, module),
  );
  const example =
    CERTAIN_SYNTAX.exec(document.root ? texts.join("\n") : code)?.[0] ?? (placeholder ?? declared)?.[0];
  return example === undefined ? undefined : { file, example };
}

/** The strings that are not another program's configuration or script. */
function ordinaryStrings({ root }: ValuesDocument): string[] {
  return (root ? [...walk(root)] : []).flatMap(({ path: keys, node }) => {
    if (node.kind !== "scalar" || typeof node.value !== "string" || node.value.includes("\n")) return [];
    return keys.some((key) => FOREIGN_KEY.test(String(key))) ? [] : [node.value];
  });
}

/** Only where the module has a variable or local for every name. */
function render({ file, node }: Origin, source: SourceFile, module: Module): Edit[] | undefined {
  const argument = node?.kind === "call" ? node.arguments[0] : undefined;
  const { template, errors } = parseTemplateFile(source);
  if (node?.kind !== "call" || !argument || errors.length > 0 || isJsonFile(file)) return undefined;
  if (!module.files.some((each) => each.source === file)) return undefined;
  const fields = freeNames(template).map(({ name }) => [name, referenceNamed(name, module) ?? ""] as const);
  if (fields.some(([, reference]) => !reference)) return undefined;
  return [
    replace(file.span(node.name), "templatefile"),
    insert(file, argument.end, `, ${formatInlineObject(fields)}`),
  ];
}
