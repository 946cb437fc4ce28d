import type { Release } from "../../helm/release.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { encloses, type Span, textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { placeName } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";
import { misplacedInterpolations } from "./interpolations.js";
import { unrenderedTemplate } from "./template-read-with-file.js";
import { pathIn } from "./values-holds-path.js";
import { syntaxFixes, withoutEncoding } from "./yaml-repairs.js";

export const valuesInvalidYaml = defineRule({
  id: "values-invalid-yaml",
  severity: "error",
  docs: {
    what: "Finds items of `values` that Helm cannot read as a YAML map.",
    why: `To Terraform the YAML is just a string, so \`validate\` and the plan of a new release pass, and apply fails with "error converting YAML to JSON". The line in that message counts from the start of the rendered text; this finding is in the heredoc or file itself. A fault that an unknown value could mend is not reported.`,
    bad: "values = [<<-YAML\n  persistence:\n    enabled: true\n      size: 20Gi\nYAML\n]",
    good: "values = [<<-YAML\n  persistence:\n    enabled: true\n    size: 20Gi\nYAML\n]",
  },

  checkValues: (release) =>
    checkDocuments(release, function* (document) {
      const { error } = document;
      if (error?.code !== "syntax" && error?.code !== "not-a-map") return;
      const hasClearerCause =
        pathIn(document) ??
        unrenderedTemplate(document, release.resource.instance.module) ??
        misplacedInterpolations(document)[0];
      if (hasClearerCause || restsOnPlaceholder(document) || restsOnBeingOff(release, document)) return;
      const { outcome, severity } = mayChangeWhenOn(release, document)
        ? ({ severity: "info", outcome: "Once the release is switched on, apply can fail" } as const)
        : failing("Apply", document);
      const message =
        error.code === "syntax"
          ? `${outcome} on invalid YAML${whereInterpolated(document, error.span)}: ${isJoinedByTilde(document) ? JOINED : error.message}.`
          : `${outcome}: ${error.message}. ${remedyFor(document)}.`;
      const fixes = error.code === "syntax" ? syntaxFixes(document) : [withoutEncoding(document)];
      yield { at: error.span, severity, message, fixes };
    }),
});

const JOINED =
  'the "~" of the directive above removes the line break before this line. Remove the "~" after "%{"';

function isJoinedByTilde(document: ValuesDocument): boolean {
  const { span, offset = 0 } = document.error ?? {};
  if (!span || !/\S/.test(yamlTextOf(document)?.chars.charAt(offset - 1) ?? "")) return false;
  const { line, character } = span.file.positionAt(span.start);
  const above = line > 0 ? textOf(span.file.span(span.file.lineRange(line - 1))) : "";
  return character === span.file.indentAt(span.start).length && /^\s*%\{~.*~\}\s*$/.test(above);
}

/** Whether an empty default stands on the faulty line, or on the one before it. */
function restsOnPlaceholder(document: ValuesDocument): boolean {
  const { value, error } = document;
  if (value.kind === "string" && value.encodes) return hasMark(value.encodes, Mark.placeholder);
  const text = yamlTextOf(document);
  if (!text || error?.offset === undefined) return !!text && hasMark(text, Mark.placeholder);
  const start = text.chars.lastIndexOf("\n", text.chars.lastIndexOf("\n", error.offset) - 1) + 1;
  const end = text.chars.indexOf("\n", error.offset);
  const lines = text.slice(start, end < 0 ? text.length : end);
  return hasMark(lines, Mark.placeholder);
}

/** The fault can be in a default or a local that is sound alone, and wrong where it is put. */
function whereInterpolated(document: ValuesDocument, at: Span): string {
  const span = yamlTextOf(document)?.runAt(document.error?.offset ?? 0)?.via?.[0]?.span;
  return span && !encloses(span, at) ? `, where this text is interpolated ${placeName(span, at)}` : "";
}

/** The switch that turns a release on can also choose another text in a conditional. */
function restsOnBeingOff({ resource }: Release, document: ValuesDocument): boolean {
  const run = yamlTextOf(document)?.runAt(document.error?.offset ?? 0);
  return (
    resource.presence === "off" &&
    !!run?.via?.some(({ expression }) => expression.node?.kind === "conditional")
  );
}

/** Whoever switches a release on can also change what is interpolated where the fault is. */
function mayChangeWhenOn({ resource }: Release, document: ValuesDocument): boolean {
  const run = yamlTextOf(document)?.runAt(document.error?.offset ?? 0);
  return resource.presence === "off" && !!run?.via?.length;
}

function remedyFor({ value }: ValuesDocument): string {
  return value.kind === "string" && value.encodes?.kind === "string"
    ? "It is text already, so pass it without encoding it"
    : 'Write it as "key: value" lines';
}
