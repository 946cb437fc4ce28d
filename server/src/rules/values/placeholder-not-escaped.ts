import { isJsonFile } from "../../hcl/edit/layout.js";
import { parseTemplateFile } from "../../hcl/parse.js";
import { traversalNames } from "../../hcl/query.js";
import { failuresOf } from "../../helm/failures.js";
import { usesHelm } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import { sourceTextOf } from "../../helm/secrets.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { walk } from "../../helm/values/tree.js";
import type { Module } from "../../terraform/modules/module.js";
import type { Passage } from "../../terraform/values/text.js";
import { insert, replace } from "../../text/edit.js";
import { encloses, type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, yamlTextOf } from "./documents.js";
import { moduleHolding } from "./module-holding.js";
import {
  escapedInstead,
  foreignSequenceAt,
  referenceLike,
  referenceNamed,
  sequenceAround,
} from "./placeholders.js";

/** Arguments that no program in the chart reads, so an escape cannot be what is meant. */
const OWN_ARGUMENTS = ["name", "namespace", "repository", "chart", "version"];

export const placeholderNotEscaped = defineRule({
  id: "placeholder-not-escaped",
  severity: "error",
  supersedes: ["syntax-error", "template-syntax"],
  docs: {
    what: "Finds a `${…}` or `%{…}` that is meant for the chart, but that Terraform evaluates.",
    why: `Shells, Grafana, Fluent Bit and Logstash write placeholders as Terraform does. In a string, a heredoc or a file read by \`templatefile\`, Terraform takes them for its own, and fails with "Invalid reference" or a syntax error. A regular expression's \`\${1}\` is worse: it quietly becomes \`1\`, which is accepted only in a comment.

Write \`$\${\` and \`%%{\` to pass them on. A file read by \`file\` needs no escapes.`,
    bad: 'values = ["url: ${METRICS_URL}"]',
    good: 'values = ["url: $${METRICS_URL}"]',
  },

  *checkFiles(module) {
    if (!usesHelm(module)) return;
    for (const { source, errors } of module.files) {
      if (!isJsonFile(source)) yield* unparsed(errors.map((error) => source.span(error)));
    }
  },

  *checkValues(release) {
    const { instance } = release.resource;
    for (const { at, via, subject } of failuresOf(release, "bare-name")) {
      const sequence = sequenceAround(at);
      // One that does not parse is reported with its file.
      if (!sequence || foreignSequenceAt(at) || !textOf(sequence).startsWith(`\${${subject}`)) continue;
      const isForChart = !OWN_ARGUMENTS.flatMap((name) => release.resource.argument(name) ?? []).some(
        ({ site }) => encloses(site, via),
      );
      yield { via, ...bareName(sequence, at, moduleHolding(at.file, instance), isForChart) };
    }
    for (const failure of failuresOf(release, "template-variable")) {
      const sequence = escapedInstead(failure, instance);
      if (sequence) yield { via: failure.via, ...evaluated(sequence) };
    }
    for (const { at } of failuresOf(release, "template-syntax")) {
      // The failure is only the first error, and a template in a string has no file of its own.
      const errors = /\.(tf|tofu)$/.test(at.file.path) ? [at] : parseTemplateFile(at.file).errors;
      yield* unparsed(errors.map((error) => at.file.span(error)));
    }
    yield* wellFormed(release);
  },
});

function* unparsed(errors: readonly Span[]): Generator<Problem> {
  for (const error of errors) {
    const sequence = foreignSequenceAt(error);
    if (sequence) yield evaluated(sequence);
  }
}

function bareName(sequence: Span, name: Span, module: Module | undefined, isForChart: boolean): Problem {
  const exact = module && referenceNamed(textOf(name), module);
  const reference = exact ?? (module && referenceLike(textOf(name), module));
  const opening = `Plan will fail: ${quoted(textOf(sequence))} refers to nothing.`;
  if (!reference) {
    const message = `${opening} Declare a variable or a local, and write var. or local. before its name.`;
    return isForChart ? evaluated(sequence) : { at: sequence, message };
  }
  return {
    at: sequence,
    message: `${opening} Write ${reference}${isForChart ? ", or $${ if it is meant for the chart" : ""}.`,
    fixes: [
      { title: `Refer to ${reference}`, safe: false, preferred: !!exact, edits: [replace(name, reference)] },
      ...(isForChart ? [escapeFix(sequence)] : []),
    ],
  };
}

/** Placeholders that happen to be valid syntax: a regular expression's group, or Grafana's `__value.raw`. */
function wellFormed(release: Release): Iterable<Problem> {
  return checkDocuments(release, function* (document) {
    for (const { via = [] } of yamlTextOf(document)?.runs ?? []) {
      const passage = via.at(-1);
      if (!passage) continue;
      const { span } = passage;
      if (isForeignReference(passage)) {
        yield evaluated(span);
      } else if (/^\$\{\d\}$/.test(textOf(span)) && !isInComment(document, passage)) {
        yield {
          at: span,
          severity: "warning",
          message: `The chart gets ${quoted(textOf(passage.expression))} in place of ${quoted(textOf(span))}: Terraform evaluates it as a number. Write $\${ to pass it on.`,
          fixes: [escapeFix(span)],
        };
      }
    }
  });
}

/** A comment of the document, or one of the configuration that a block of text holds. */
function isInComment({ root }: ValuesDocument, passage: Passage): boolean {
  const { file, start } = passage.span;
  const before = file.text.slice(file.lineRangeAt(start).start, start);
  if (!/(^|\s)#/.test(before)) return false;
  if (!root || /^\s*#/.test(before)) return true;
  return ![...walk(root)].some(({ node }) =>
    sourceTextOf(node)?.runs.some(({ via }) => via?.includes(passage)),
  );
}

/** Such as `env.HOME`. What looks like a resource's type may be declared in a half-typed file. */
function isForeignReference({ expression: { node }, value }: Passage): boolean {
  if (node?.kind !== "get-attribute" || value.kind !== "unknown" || value.failure || value.reference)
    return false;
  const [root = ""] = traversalNames(node);
  const isUndeclared = value.origin.node === node && value.inputs?.length === 0;
  return root.startsWith("__") || (isUndeclared && !root.includes("_") && !TERRAFORM_ROOTS.has(root));
}

const TERRAFORM_ROOTS = new Set(
  "var local module data ephemeral resource each count self path terraform tofu".split(" "),
);

function evaluated(sequence: Span): Problem {
  const sign = textOf(sequence).charAt(0);
  // What follows the name can be a default password.
  const shown = textOf(sequence).replace(/(?<=\w:[-=]).+(?=\})/, "…");
  return {
    at: sequence,
    message: `Plan will fail: Terraform tries to evaluate ${quoted(shown)} itself. If it is meant for the chart, write ${sign}${sign}{.`,
    fixes: [escapeFix(sequence)],
  };
}

/** Unsafe: the name may as well be a slip for one of Terraform's. */
export function escapeFix({ file, start }: Span): ProposedFix {
  const sign = file.text.charAt(start);
  return { title: `Write ${sign}${sign}{`, safe: false, edits: [insert(file, start, sign)] };
}
