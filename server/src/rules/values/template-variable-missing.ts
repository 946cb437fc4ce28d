import { setObjectItem } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { traversalNames } from "../../hcl/query.js";
import { failuresOf, type ReleaseFailure } from "../../helm/failures.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { MapValue } from "../../terraform/values/value.js";
import { didYouMean, nearest } from "../../text/nearest.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { placeName, quoted } from "../wording.js";
import { failing } from "./documents.js";
import { moduleHolding } from "./module-holding.js";
import { escapeFix } from "./placeholder-not-escaped.js";
import { escapedInstead, referenceNamed, sequenceAround } from "./placeholders.js";

const TEMPLATE = { "values.tftpl": "host: ${host}\n" };

export const templateVariableMissing = defineRule({
  id: "template-variable-missing",
  severity: "error",
  docs: {
    what: "Finds names that a template uses and its call does not pass.",
    why: `A template sees only the map that it is given, not the module's variables and locals. Plan fails with "vars map does not contain key", even for a name in a YAML comment or in a branch that is not taken. An attribute that a passed object lacks fails the plan too.`,
    bad: { "main.tf": 'values = [templatefile("${path.module}/values.tftpl", {})]', ...TEMPLATE },
    good: {
      "main.tf": 'values = [templatefile("${path.module}/values.tftpl", { host = "example.com" })]',
      ...TEMPLATE,
    },
  },

  *checkValues(release) {
    const { instance } = release.resource;
    const reported = new Set<string>();
    for (const failure of failuresOf(release, "template-variable")) {
      const { input, subject, call } = failure;
      if (input?.kind !== "map" || awaitsCaller(input, instance) || escapedInstead(failure, instance))
        continue;
      const identity = [call?.file.path, call?.start, subject].join("\0");
      if (!reported.has(identity)) yield describe(failure, input, instance);
      reported.add(identity);
    }
    if (release.resource.presence === "on") yield* failuresOf(release, "invalid").flatMap(missingAttribute);
  },
});

/** Only of an object that the code writes out, and that a template file reads whatever its variables are. */
function missingAttribute({ at, input, certain, via }: ReleaseFailure): Problem[] {
  if (!certain || at.node?.kind !== "get-attribute" || /\.(tf|tofu)(\.json)?$/.test(at.file.path)) return [];
  if (input?.kind !== "map" || input.origin.node?.kind !== "object" || input.marks || input.reference)
    return [];
  const { name } = at.node;
  const remedy = didYouMean(name.text, input.members.keys()) || " Add it.";
  const message = `Plan will fail: the template uses ${quoted(textOf(at))}, and the object ${placeName(input.origin, at)} has no ${quoted(name.text)}.${remedy}`;
  return [{ at: at.file.span(name), via, message }];
}

/** Whether the map is an empty default, or is merged with one. */
function awaitsCaller(variables: MapValue, instance: ModuleInstance): boolean {
  const { origin } = variables;
  const merged = origin.node?.kind === "call" ? origin.node.arguments.map(traversalNames) : [];
  const inputs = merged.flatMap(([root, name]) =>
    root === "var" && name ? (instance.variable(name, origin) ?? []) : [],
  );
  return [variables, ...inputs].some((value) => hasMark(value, Mark.placeholder));
}

function describe(failure: ReleaseFailure, variables: MapValue, instance: ModuleInstance): Problem {
  const { at: use, subject, call = use } = failure;
  const argument = call.node?.kind === "call" ? call.node.arguments[1] : undefined;
  const at = call.node?.kind === "call" ? call.file.span(call.node.name) : use;
  const { outcome, severity } = failing("Plan", failure);
  const place = at === use ? "" : ` ${placeName(use, at)}`;
  if (subject === "var" || subject === "local") {
    const message = `${outcome}: a template cannot see ${subject}.*, which is used${place || " here"}. Pass the value under a name, and use that name.`;
    return { at, via: failure.via, severity, message };
  }

  const words = new Set(use.file.text.match(/[\w-]+/g));
  const unused = [...variables.members.keys()].filter((name) => !words.has(name));
  const misspelt = variables.members.get(nearest(subject, unused) ?? "")?.key;
  const module = isJsonFile(call.file) ? undefined : moduleHolding(call.file, instance);
  const reference = module && referenceNamed(subject, module);
  const sequence = sequenceAround(use);
  const fixes: ProposedFix[] = [];
  if (misspelt) {
    const edits = rewriteText(misspelt, 0, misspelt.length, subject);
    fixes.push({ title: `Rename ${misspelt.chars} to ${subject}`, safe: false, preferred: true, edits });
  }
  if (reference && argument?.kind === "object") {
    const edits = setObjectItem(call.file, argument, subject, reference);
    fixes.push({ title: `Pass ${reference}`, safe: false, preferred: !misspelt, edits });
  }
  if (sequence?.start === use.start - 2) fixes.push({ ...escapeFix(sequence), preferred: false });
  const remedy = misspelt
    ? `It passes ${quoted(misspelt)}, which the template does not use.`
    : "Pass it, or write $${ if it is meant for the chart.";
  return {
    at,
    via: failure.via,
    severity,
    message: `${outcome}: the template uses ${quoted(subject)}${place}, which the call does not pass. ${remedy}`,
    fixes,
  };
}
