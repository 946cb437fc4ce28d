import type {
  Expression,
  Interpolation,
  Template,
  TemplateFor,
  TemplateIf,
  TemplatePart,
} from "../../hcl/ast.js";
import { descendants, traversalNames } from "../../hcl/query.js";
import { type SourceFile, textOf } from "../../text/source.js";
import { withAlternatives, withoutAlternatives } from "../values/alternatives.js";
import { toText } from "../values/convert.js";
import { invalidValue, stringValue } from "../values/make.js";
import { Mark } from "../values/marks.js";
import { Text, type Quoting } from "../values/text.js";
import { originOf, type Origin, type Value } from "../values/value.js";
import { decide, eitherOf } from "./conditional.js";
import { evaluate } from "./evaluate.js";
import { bindElement, expandLoop, isEmptyByDefault, sampleOf, type LoopBody } from "./loop.js";
import { normalized } from "./normalize.js";
import { scopeOfOtherBranch } from "./other-branch.js";
import type { Scope } from "./scope.js";

interface Rendering {
  readonly file: SourceFile;
  readonly quoting: Quoting;
  /** What a loop gives over a collection that is empty by default: nothing, or one sample pass. */
  readonly emptyLoops: "skip" | "sample";
  hasEmptyLoop: boolean;
  /** The conditions that only a variable's default has decided, by their text. */
  readonly assumed: Map<string, Expression>;
  /** The one of those that is taken the other way. */
  readonly reversed?: string;
}

/** Each costs another rendering of the template. */
const MAX_REVERSED_CONDITIONS = 8;

export function evaluateTemplate(node: Template, at: Origin, scope: Scope): Value {
  const [only] = node.parts;
  if (only?.kind === "interpolation" && only.start === node.content.start && only.end === node.content.end) {
    return evaluate(only.expression, at.file, scope);
  }
  const rendering: Rendering = {
    file: at.file,
    quoting: node.style,
    emptyLoops: "skip",
    hasEmptyLoop: false,
    assumed: new Map(),
  };
  if (!only) return stringValue(Text.literal("", at.file.span(node.content), node.style), at);
  const value = renderParts(node.parts, at, rendering, scope);
  const variants: Rendering[] = [
    ...(rendering.hasEmptyLoop ? [{ ...rendering, emptyLoops: "sample" as const }] : []),
    ...independentConditions(rendering).map((reversed) => ({ ...rendering, reversed })),
  ];
  return withAlternatives(
    value,
    variants.map((variant) => renderParts(node.parts, at, variant, scope)),
  );
}

/** Two different tests of one variable may exclude each other, so neither can be reversed alone. */
function independentConditions({ assumed }: Rendering): string[] {
  const subjects = Array.from(assumed, ([text, condition]) => ({ text, names: subjectsOf(condition) }));
  return subjects
    .filter((own) =>
      subjects.every((other) => other === own || !other.names.some((it) => own.names.includes(it))),
    )
    .map(({ text }) => text)
    .slice(0, MAX_REVERSED_CONDITIONS);
}

/** The variables, locals and template names that a condition reads. */
function subjectsOf(condition: Expression): string[] {
  return [...descendants(condition)].flatMap((node) => {
    if (node.kind === "identifier") return /^(var|local)$/.test(node.name) ? [] : node.name;
    const isMember = node.kind === "get-attribute" && node.target.kind === "identifier";
    return isMember && /^(var|local)$/.test(traversalNames(node)[0] ?? "") ? node.name.text : [];
  });
}

function renderParts(parts: readonly TemplatePart[], at: Origin, rendering: Rendering, scope: Scope): Value {
  return joined(
    parts.map((part) => renderPart(part, rendering, scope)),
    at,
    scope,
  );
}

function joined(texts: readonly Text[], at: Origin, { budget }: Scope): Value {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  const runCount = texts.reduce((sum, text) => sum + text.runs.length, 0);
  return (
    budget.checkLength(length, at) ??
    budget.spend(runCount + (length >> 8), at) ??
    stringValue(normalized(Text.concat(texts)), at)
  );
}

function renderPart(part: TemplatePart, rendering: Rendering, scope: Scope): Text {
  const span = rendering.file.span(part);
  if (part.kind === "text") return Text.literal(part.text, span, rendering.quoting);
  if (part.kind === "interpolation") return interpolate(part, rendering.file, scope);
  const value = scope.budget.nested(span, () =>
    part.kind === "template-if"
      ? renderIf(part, span, rendering, scope)
      : renderFor(part, span, rendering, scope),
  );
  return toText(value) ?? Text.empty;
}

function interpolate(part: Interpolation, file: SourceFile, scope: Scope): Text {
  const value = evaluate(part.expression, file, scope);
  const expression = originOf(file, part.expression);
  const text =
    toText(value) ??
    Text.hole(invalidValue(expression, `a ${value.kind} value cannot be part of a string`, [value]));
  // Each run is copied, with the passages that it has come through.
  const copied = text.runs.reduce((sum, { via }) => sum + 1 + ((via?.length ?? 0) >> 1), 0);
  const exceeded = scope.budget.spend(copied, expression);
  return exceeded ? Text.hole(exceeded) : text.through({ span: file.span(part), expression, value });
}

function renderIf(part: TemplateIf, at: Origin, rendering: Rendering, scope: Scope): Value {
  const { truth, unknown, marks } = decide(part.condition, at.file, scope);
  const render = (parts: readonly TemplatePart[], inner = scope) => renderParts(parts, at, rendering, inner);
  if (unknown) return eitherOf(render(part.whenTrue), render(part.whenFalse), { ...unknown, origin: at });
  // A negation goes the other way together with what it negates.
  const text = textOf(at.file.span(part.condition)).replace(/^!\s*/, "");
  if (marks !== Mark.none) rendering.assumed.set(text, part.condition);
  const isReversed = marks !== Mark.none && text === rendering.reversed;
  const inner = isReversed ? scopeOfOtherBranch(part.condition, scope) : scope;
  const taken = render(truth === isReversed ? part.whenFalse : part.whenTrue, inner);
  return { ...taken, marks: taken.marks | marks };
}

function renderFor(part: TemplateFor, at: Origin, rendering: Rendering, scope: Scope): Value {
  const body: LoopBody = (elements, rest) => {
    const passes = elements.map((each) =>
      renderParts(part.body, at, rendering, bindElement(part, each, scope)),
    );
    return joined(
      [...passes, ...rest].map((value) => toText(value) ?? Text.empty),
      at,
      scope,
    );
  };
  const collection = evaluate(part.collection, at.file, scope);
  if (collection.kind === "unknown") return expandLoop(collection, at, scope, body);
  if (collection.kind === "null" || !isEmptyByDefault(collection)) {
    return expandLoop(withoutAlternatives(collection), at, scope, body);
  }
  rendering.hasEmptyLoop = true;
  if (rendering.emptyLoops === "sample") return body([sampleOf(collection)], []);
  return stringValue("", at, collection.marks & ~Mark.sensitive);
}
