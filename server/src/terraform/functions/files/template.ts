import type { Identifier } from "../../../hcl/ast.js";
import { parseTemplateFile } from "../../../hcl/parse.js";
import { SourceFile } from "../../../text/source.js";
import { evaluate } from "../../evaluate/evaluate.js";
import { freeNames } from "../../evaluate/free-names.js";
import { withResolver } from "../../evaluate/scope.js";
import { access } from "../../values/access.js";
import { mapAlternatives, withAlternatives } from "../../values/alternatives.js";
import { convert, toText } from "../../values/convert.js";
import { failuresIn } from "../../values/inspect.js";
import {
  failedValue,
  invalidValue,
  mapValue,
  stringValue,
  unknownValue,
  withMarks,
} from "../../values/make.js";
import { Mark } from "../../values/marks.js";
import { stringified } from "../../values/primitive.js";
import { isVerbatim, type Text } from "../../values/text.js";
import { type Origin, originOf, type UnknownValue, type Value } from "../../values/value.js";
import type { Call } from "../function.js";
import { relocate } from "./relocate.js";

/** The `rendered` attribute of `data "template_file"`, whose variables are optional, all strings, and asked for on use. */
export function renderTemplate(template: Value, variables: Value, call: Call): Value {
  const strings =
    variables.kind === "null"
      ? mapValue([], variables.origin, variables.marks)
      : convert(variables, { kind: "map", element: { kind: "string" } });
  return renderString(template, (source) => renderReached(source, strings, call), strings, call);
}

export function renderTemplateString(template: Value, variables: Value, call: Call): Value {
  return renderString(template, (source) => renderTemplateFile(source, variables, call), variables, call);
}

type Render = (source: SourceFile) => Value;

function renderString(template: Value, render: Render, variables: Value, call: Call): Value {
  const renderOne = (each: Value): Value => {
    if (each.kind === "unknown")
      return { ...unknownValue(call.origin, [each, variables]), type: { kind: "string" } };
    const text = toText(each);
    const result = text && stringified(renderText(text, each, render, variables, call));
    if (result?.kind === "string" || result?.kind === "unknown") return result;
    return invalidValue(call.origin, "the template and its result must be strings", [result ?? each]);
  };
  return withAlternatives(renderOne(template), mapAlternatives(template, renderOne));
}

function renderText(text: Text, template: Value, render: Render, variables: Value, call: Call): Value {
  const whole = wholeFileOf(text);
  if (whole) return withMarks(render(whole), text.marks);
  const copy = new SourceFile(template.origin.file.path, text.chars);
  // The unknown parts may be what completes the syntax.
  if (!text.isKnown && parsed(copy).errors.length > 0)
    return unknownValue(call.origin, [template, variables]);
  const result = relocate(render(copy), copy, text, template.origin);
  return withMarks(result, template.marks);
}

function wholeFileOf({ runs: [run, ...others] }: Text): SourceFile | undefined {
  if (!run || others.length > 0 || !isVerbatim(run)) return undefined;
  return run.text.length === run.span.file.text.length ? run.span.file : undefined;
}

/** Terraform asks for every variable beforehand, even for those in a branch that is not taken. */
export function renderTemplateFile(source: SourceFile, variables: Value, call: Call): Value {
  const result = renderReached(source, variables, call);
  const { errors, names } = parsed(source);
  if (errors.length > 0) return result;
  const reported = new Set(failuresIn(result).map((failure) => failure.subject));
  const unreached = names.flatMap((node) =>
    reported.has(node.name) ? [] : (missing(node.name, originOf(source, node), variables, call) ?? []),
  );
  if (unreached.length === 0) return result;
  const failed = unknownValue(call.origin, [...unreached, result]);
  return { ...failed, marks: variables.marks | (failed.marks & Mark.sensitive), alternatives: [result] };
}

function renderReached(source: SourceFile, variables: Value, call: Call): Value {
  if (variables.kind !== "map" && variables.kind !== "unknown") {
    return invalidValue(call.origin, "the template's variables must be a map", [variables]);
  }
  const { template, errors } = parsed(source);
  const [error] = errors;
  if (error) {
    const code = error.code === "limit" ? "limit" : "template-syntax";
    // A limit's subject is only its name.
    const subject = code === "limit" ? error.message.replace(/^.* more than |\.$/g, "") : error.message;
    return failedValue({ code, at: source.span(error), subject, call: call.origin });
  }

  const scope = withResolver(call.scope, ([name = ""], at) => {
    const nameAt =
      at.node?.kind === "identifier" ? at : source.span({ start: at.start, end: at.start + name.length });
    return {
      value: missing(name, nameAt, variables, call) ?? access(variables, stringValue(name, nameAt), nameAt),
      consumed: 1,
    };
  });
  const rendered = evaluate(template, source, scope);
  if (rendered.kind === "null") return invalidValue(call.origin, "the template gives null", [rendered]);
  const isOwnText = rendered.origin.node === template;
  return isOwnText ? { ...rendered, origin: call.origin } : rendered;
}

function missing(name: string, at: Origin, variables: Value, call: Call): UnknownValue | undefined {
  if (variables.kind !== "map" || variables.rest?.length || variables.members.has(name)) return undefined;
  return failedValue(
    { code: "template-variable", at, subject: name, call: call.origin, input: variables },
    variables.marks,
  );
}

type ParsedTemplate = ReturnType<typeof parseTemplateFile> & { readonly names: readonly Identifier[] };

const parsedTemplates = new WeakMap<SourceFile, ParsedTemplate>();

function parsed(source: SourceFile): ParsedTemplate {
  let result = parsedTemplates.get(source);
  if (!result) {
    const { template, errors } = parseTemplateFile(source);
    parsedTemplates.set(source, (result = { template, errors, names: freeNames(template) }));
  }
  return result;
}
