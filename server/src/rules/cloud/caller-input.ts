import { startsLine } from "../../hcl/edit/layout.js";
import type { Release } from "../../helm/release.js";
import { SET_KINDS } from "../../helm/set/entry.js";
import { formatSetName } from "../../helm/set/name.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";

const JOINING_FUNCTIONS = new Set(["concat", "merge"]);

/** Whether an empty default, or a name that is not known, leaves room for the module's user to set a path. */
export function mayBeGivenByCaller({ resource, documents, entries }: Release, path: ValuesPath): boolean {
  const name = formatSetName(path);
  return (
    ["values", ...SET_KINDS].some((list) => isLeftToCaller(resource.argument(list)?.value, resource.scope)) ||
    documents.some((document) => hasRoomFor(document, path, resource.scope)) ||
    entries.some((entry) => !entry.name.isKnown && name.startsWith(entry.name.chars.split(HOLE)[0] ?? ""))
  );
}

function hasRoomFor({ value, root }: ValuesDocument, path: ValuesPath, scope: Scope): boolean {
  const ancestors = path.flatMap((_, length) => (root && nodeAt(root, path.slice(0, length))) ?? []);
  const runs = value.kind === "string" ? value.text.runs : [];
  return (
    hasMark(value, Mark.placeholder) ||
    ancestors.some((node) => hasMark(node, Mark.placeholder) || isLeftToCaller(node.from, scope)) ||
    // An interpolation that starts its line brings whole keys.
    runs.some((run) => {
      const span = run.via?.[0]?.span;
      return hasMark(run, Mark.placeholder) && span && startsLine(span.file, span.start);
    })
  );
}

/** An empty collection leaves no trace in what it is joined to, so the call's arguments are read again. */
function isLeftToCaller(value: Value | undefined, scope: Scope, seen = new Set<unknown>()): boolean {
  if (!value) return false;
  if (hasMark(value, Mark.placeholder)) return true;
  const { file, node } = value.origin;
  if (node?.kind !== "call" || !JOINING_FUNCTIONS.has(node.name.text) || seen.has(node)) return false;
  seen.add(node);
  return node.arguments.some((argument) => isLeftToCaller(evaluate(argument, file, scope), scope, seen));
}
