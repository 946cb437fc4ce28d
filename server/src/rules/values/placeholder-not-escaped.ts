import { isJsonFile } from "../../hcl/edit/layout.js";
import { parseTemplateFile } from "../../hcl/parse.js";
import { traversalNames } from "../../hcl/query.js";
import { failuresOf } from "../../helm/failures.js";
import { usesHelm } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { Module } from "../../terraform/modules/module.js";
import type { Passage } from "../../terraform/values/text.js";
import { insert, replace } from "../../text/edit.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, yamlTextOf } from "./documents.js";
import { escapedInstead, foreignSequenceAt, referenceNamed, sequenceAround } from "./placeholders.js";

export const placeholderNotEscaped = defineRule({
  id: "placeholder-not-escaped",
  severity: "error",
  supersedes: ["syntax-error", "template-syntax"],
  docs: {
    what: "Finds a `${…}` or `%{…}` that is meant for the chart, but that Terraform evaluates.",
    why: `Shells, Grafana, Fluent Bit and Logstash write placeholders as Terraform does. In a string, a heredoc or a file read by \`templatefile\`, Terraform takes them for its own, and fails with "Invalid reference" or a syntax error. A regular expression's \`\${1}\` is worse: it quietly becomes \`1\`.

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
    const { module } = release.resource.instance;
    for (const { at, via, subject } of failuresOf(release, "bare-name")) {
      const sequence = sequenceAround(at);
      // One that does not parse is reported with its file.
      if (!sequence || foreignSequenceAt(at) || !textOf(sequence).startsWith(`\${${subject}`)) continue;
      const isModuleFile = module.files.some(({ source }) => source === at.file);
      yield { via, ...bareName(sequence, at, isModuleFile ? module : undefined) };
    }
    for (const failure of failuresOf(release, "template-variable")) {
      const sequence = escapedInstead(failure, module);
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

function bareName(sequence: Span, name: Span, module: Module | undefined): Problem {
  const reference = module && referenceNamed(textOf(name), module);
  if (!reference) return evaluated(sequence);
  return {
    at: sequence,
    message: `Plan will fail: ${quoted(textOf(sequence))} refers to nothing. Write ${reference}, or $\${ if it is meant for the chart.`,
    fixes: [
      { title: `Refer to ${reference}`, safe: false, preferred: true, edits: [replace(name, reference)] },
      escapeFix(sequence),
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
      } else if (/^\$\{\d\}$/.test(textOf(span))) {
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
