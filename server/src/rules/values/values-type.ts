import path from "node:path";
import type { Release } from "../../helm/release.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Argument } from "../../terraform/modules/resource.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import type { Sources } from "../../terraform/sources.js";
import { collectionKindOf, knownString, possibleValues } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { type Origin, originOf, type Value } from "../../terraform/values/value.js";
import { encloses, textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, failing, yamlTextOf } from "./documents.js";
import { isGitIgnored } from "./file-suppliers.js";
import { isWholeValue } from "./interpolations.js";
import { moduleHolding } from "./module-holding.js";
import { unwrapCall } from "./yaml-repairs.js";

export const valuesType = defineRule({
  id: "values-type",
  severity: "error",
  docs: {
    what: "Finds `values` that is not a list of strings.",
    why: `\`values\` is a list, and each item is the text of one YAML document. A lone string needs brackets and an object needs \`yamlencode\`, or plan fails with "list of string required" or "string required". Provider 2 also refuses a \`null\` item, which provider 3 skips. A list or object inside \`\${…}\` needs \`jsonencode\`, whose result is YAML too, and a \`null\` cannot be interpolated at all.`,
    bad: "values = { replicaCount = 2 }",
    good: "values = [yamlencode({ replicaCount = 2 })]",
  },

  *checkValues(release, { sources }) {
    const values = release.resource.argument("values");
    if (!values) return;
    yield* checkWhole(release, values);
    yield* checkDocuments(release, (document) => checkItem(release, document, values, sources));
    yield* checkDocuments(release, (document) => checkInterpolations(release, document));
  },
});

function* checkWhole(release: Release, { value, site, attribute }: Argument): Generator<Problem> {
  const shape = shapeOf(value);
  if (hasMark(value, Mark.placeholder) || (shape !== "string" && shape !== "map")) return;
  const isText = shape === "string";
  const title = isText ? "Put it in brackets" : "Write it as [yamlencode(…)]";
  yield {
    at: site.file.span(attribute.name),
    message: `Plan will fail: values takes a list of YAML strings, and this is ${isText ? "one string" : "an object"}. ${title}.`,
    fixes: [
      {
        title,
        ...standingOfFix(release, value),
        edits: isText ? wrapExpression(site, "[", "]") : wrapExpression(site, "[yamlencode(", ")]"),
      },
    ],
  };
}

function* checkItem(
  release: Release,
  document: ValuesDocument,
  values: Argument,
  sources: Sources,
): Generator<Problem> {
  const { value, certain } = document;
  const site = itemInConcat(release, document, values) ?? document.site;
  const shape = shapeOf(value);
  const { outcome, severity } = failing("Plan", document);
  const isWrittenHere = site.node !== values.site.node;
  const standing = standingOfFix(release, value);
  if (shape === "map") {
    const undecoded = unwrapCall(site, /^(json|yaml)decode$/);
    const title = undecoded ? "Pass the text without decoding it" : "Wrap it in yamlencode()";
    yield {
      at: site,
      severity,
      message: `${outcome}: each item of values is a string of YAML, and this is an object. ${title}.`,
      fixes: [
        {
          title,
          ...standing,
          edits: isWrittenHere ? (undecoded ?? wrapExpression(site, "yamlencode(", ")")) : undefined,
        },
      ],
    };
  } else if (shape === "list") {
    const title = "Flatten the list";
    yield {
      at: site,
      severity,
      message: `${outcome}: each item of values is a string of YAML, and this is another list. ${title}.`,
      fixes: [{ title, ...standing, edits: wrapExpression(values.site, "flatten(", ")") }],
    };
  } else if (value.kind === "null" && certain && release.provider.major === 2) {
    if (standsForIgnoredFile(release, value, sources)) return;
    const title = "Leave it out with compact()";
    yield {
      at: site,
      message: `${outcome}: Helm provider 2 takes no null in values. ${title}.`,
      fixes: [{ title, safe: standing.safe, edits: wrapExpression(values.site, "compact(", ")") }],
    };
  }
}

/** Each checkout gets its own copy of such a file, and then the other branch applies. */
function standsForIgnoredFile({ resource }: Release, value: Value, sources: Sources): boolean {
  return possibleValues(value).some((other) => {
    const failure = other.kind === "unknown" ? other.failure : undefined;
    const name = failure?.code === "missing-file" ? knownString(failure.input) : undefined;
    return !!name && isGitIgnored(path.resolve(resource.scope.workingDirectory, name), sources);
  });
}

/** The item that gives a document, where `values` joins lists that are written in it. */
function itemInConcat(
  { resource }: Release,
  { value }: ValuesDocument,
  { site }: Argument,
): Origin | undefined {
  const { file, node } = site;
  if (node?.kind !== "call" || node.name.text !== "concat" || shapeOf(value) !== "map") return undefined;
  const items = node.arguments.flatMap((list) => (list.kind === "tuple" ? list.items : []));
  const item = items.find((each) => {
    const { origin } = evaluate(each, file, resource.scope);
    return origin.file === value.origin.file && origin.node === value.origin.node;
  });
  return item && originOf(file, item);
}

function* checkInterpolations(release: Release, document: ValuesDocument): Generator<Problem> {
  // Another branch can be there for another type.
  if (!document.certain) return;
  for (const { hole, via } of yamlTextOf(document)?.runs ?? []) {
    const passage = hole && via?.at(-1);
    if (!passage) continue;
    const { span, expression, value } = passage;
    if (value.kind === "null" && !hasMark(value, Mark.assumed) && release.resource.presence === "on") {
      const message = `Plan will fail: only text can be interpolated, and ${quoted(textOf(expression))} is null. Give it a value, or leave the line out with %{ if }.`;
      yield { at: span, message };
    }
    const shape = collectionKindOf(value);
    if (!shape) continue;
    const title = "Wrap it in jsonencode()";
    yield {
      at: span,
      message: `Plan will fail: only text can be interpolated, and ${quoted(textOf(expression))} is ${shape === "list" ? "a list" : "an object"}. ${title}.`,
      fixes: [
        {
          title,
          ...standingOfFix(release, value),
          safe: false,
          // Inside quotes or other text, JSON would not be read as a collection.
          edits: isWholeValue(passage) ? wrapExpression(expression, "jsonencode(", ")") : undefined,
        },
      ],
    };
  }
}

/** Callers can give a variable without a type another shape than its default's, and the fix would break theirs. */
function standingOfFix({ resource }: Release, value: Value): Pick<ProposedFix, "safe" | "preferred"> {
  if (!hasMark(value, Mark.assumed)) return { safe: true };
  const { origin } = value;
  const variable = moduleHolding(origin.file, resource.instance)
    ?.declarations("variable")
    .find(({ file, block }) => encloses(file.span(block), origin));
  const type = variable?.attribute("type");
  const isUntyped = !type || /\bany\b/.test(textOf(type.file.span(type.attribute.value)));
  return { safe: false, preferred: !variable || !isUntyped };
}

function shapeOf(value: Value): "string" | "map" | "list" | undefined {
  const kind = value.kind === "unknown" ? value.type?.kind : value.kind;
  return kind === "string" ? kind : collectionKindOf(value);
}
