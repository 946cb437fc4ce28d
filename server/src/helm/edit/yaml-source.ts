import path from "node:path";
import type { ObjectExpression } from "../../hcl/ast.js";
import { setObjectItem } from "../../hcl/edit/collection.js";
import { unusedName } from "../../hcl/edit/quote.js";
import { findItem, keyName } from "../../hcl/query.js";
import type { StringValue } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import { textOf, type SourceFile, type Span } from "../../text/source.js";
import type { Release } from "../release.js";
import { isInScope, onlyExpression, ownershipOf } from "./ownership.js";

/** The YAML text of a document, where it is safe to edit. */
export interface YamlSource {
  /** Edits must stay inside it. */
  readonly span: Span;
  /** How the text can refer to an expression from the release's scope, if it can. `name` is a suggestion. */
  bind(expression: string, name: string): Binding | undefined;
}

export interface Binding {
  readonly expression: string;
  readonly edits: readonly Edit[];
}

/** Directives and interpolated lines can bring keys that one evaluation does not show. */
const HIDDEN_STRUCTURE = /%\{|^[ \t]*\$\{/m;

/** Undefined for text that is shared with something else, or is not simply written down. */
export function yamlSourceOf(release: Release, { text, origin }: StringValue): YamlSource | undefined {
  const run = text.runs.find(({ quoting, via }) => quoting && !via?.length);
  if (run?.span && (run.quoting === "file" || run.quoting === "plain")) {
    return fileSource(release, run.span.file);
  }
  if (origin.node?.kind !== "template") return undefined;
  const span = origin.file.span(origin.node.content);
  const ownership = ownershipOf(release, origin);
  if (!ownership || HIDDEN_STRUCTURE.test(textOf(span))) return undefined;
  return {
    span,
    bind: (expression) =>
      isInScope(expression, ownership) && !expression.includes("\n") ? { expression, edits: [] } : undefined,
  };
}

/** A file is the release's own when it lies in the module's folder, and the module names it just once. */
function fileSource(release: Release, file: SourceFile): YamlSource | undefined {
  const { module } = release.resource.declaration;
  if (!file.path.startsWith(module.directory + path.sep)) return undefined;
  const name = path.basename(file.path);
  const namesFile = (text: string) => text.endsWith(`/${name}"`) || text === `"${name}"`;
  const mention = onlyExpression(module, (node, at) => node.kind === "template" && namesFile(textOf(at)));
  const call =
    mention &&
    onlyExpression(
      module,
      (node, at) => at.file === mention.file && node.kind === "call" && node.arguments[0] === mention.node,
    );
  const ownership = call && ownershipOf(release, call);
  if (!ownership || call.node?.kind !== "call") return undefined;

  const span = file.span({ start: 0, end: file.text.length });
  if (call.node.name.text === "file") return { span, bind: () => undefined };
  if (call.node.name.text !== "templatefile" || HIDDEN_STRUCTURE.test(file.text)) return undefined;
  const variables = call.node.arguments[1];
  return {
    span,
    bind: (expression, suggestion) =>
      variables?.kind === "object" && isInScope(expression, ownership)
        ? bindVariable(call.file, variables, expression, suggestion)
        : undefined,
  };
}

function bindVariable(
  file: SourceFile,
  variables: ObjectExpression,
  expression: string,
  suggestion: string,
): Binding {
  const same = variables.items.find(({ value }) => textOf(file.span(value)) === expression);
  const existing = same && keyName(same.key);
  if (existing) return { expression: existing, edits: [] };

  const words = suggestion.replace(/^.*\//s, "").replace(/([a-z])([A-Z])/g, "$1_$2");
  const snake =
    words
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("_") ?? "";
  const base = /^(?!(for|if|in|null|true|false)$)[a-z]/.test(snake) ? snake : "value";
  const name = unusedName(base, (it) => !!findItem(variables, it));
  return { expression: name, edits: setObjectItem(file, variables, name, expression) };
}
