import { declaredName } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import type { Failure } from "../../terraform/values/value.js";
import { nearest } from "../../text/nearest.js";
import type { Span } from "../../text/source.js";
import { moduleHolding } from "./module-holding.js";

/** To either side. A long line can have an error at each character, and must not be read whole for each. */
const MAX_SEQUENCE_LENGTH = 300;

/** The `${…}` or `%{…}` on one line that is open at the start of a span. */
export function sequenceAround({ file, start }: Span): Span | undefined {
  const line = file.lineRangeAt(start);
  const from = Math.max(line.start, start - MAX_SEQUENCE_LENGTH);
  const near = file.text.slice(from, Math.min(line.end, start + MAX_SEQUENCE_LENGTH));
  for (const match of near.matchAll(/(?<!\$)\$\{[^}]*\}|(?<!%)%\{[^}]*\}/g)) {
    const span = file.span({ start: from + match.index, end: from + match.index + match[0].length });
    if (span.start <= start && start < span.end) return span;
  }
  return undefined;
}

/** Forms that shells, log formats and collectors use, and that are no Terraform. */
const FOREIGN_SEQUENCE =
  /^\$\{([#!@*]\w*|\w[\w.-]*(\[[@*]\]|[:#%/^,=?|@][^]*))\}$|^%\{(?![\s~]*(if|else|endif|for|endfor)\b)\S/;

/** The placeholder of another language that a syntax error lies in. */
export function foreignSequenceAt(error: Span): Span | undefined {
  const span = sequenceAround(error);
  if (!span) return undefined;
  const text = span.file.text.slice(span.start, span.end);
  const isMisspeltDirective = /^%\{~?(end|els|elif)/.test(text);
  return FOREIGN_SEQUENCE.test(text) && !isMisspeltDirective ? span : undefined;
}

/** The placeholder around a name that a template is not given, if it looks like another program's. */
export function escapedInstead(failure: Failure, instance: ModuleInstance): Span | undefined {
  const module = moduleHolding(failure.call?.file, instance) ?? instance.module;
  const sequence = isForeignName(failure, module) ? sequenceAround(failure.at) : undefined;
  return sequence && sequence.start + 2 === failure.at.start ? sequence : undefined;
}

function isForeignName({ subject, input }: Failure, module: Module): boolean {
  const isUpperCase = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name);
  const passed = input?.kind === "map" ? [...input.members.keys()] : [];
  if (subject.startsWith("__")) return true;
  return (
    isUpperCase(subject) &&
    !passed.some((name) => isUpperCase(name) || name.toUpperCase() === subject) &&
    !referenceNamed(subject, module)
  );
}

/** `var.NAME` or `local.NAME`, if the module declares one. */
export function referenceNamed(name: string, module: Module): string | undefined {
  if (module.local(name)) return `local.${name}`;
  return module.find("variable", name) && `var.${name}`;
}

/** The same for a name that is only close to a declared one. Names in capitals are the environment's. */
export function referenceLike(name: string, module: Module): string | undefined {
  const declared = [
    ...module.declarations("variable").map(declaredName),
    ...module
      .declarations("locals")
      .flatMap((locals) => locals.attributes().map(({ attribute }) => attribute.name.text)),
  ];
  const match = /[a-z]/.test(name) ? nearest(name, declared) : undefined;
  return match && referenceNamed(match, module);
}
