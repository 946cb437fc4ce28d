import { endsWithHeredoc } from "../../hcl/edit/layout.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import { appendDocument } from "../../helm/edit/argument.js";
import { removeEntry } from "../../helm/edit/entry.js";
import { nestedObject } from "../../helm/edit/new-value.js";
import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { valueText } from "../../helm/set/value-text.js";
import type { Value } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import type { ProposedFix } from "../rule.js";
import { pathOf } from "./entry-places.js";

/** Gives an entry's list or map through `values`, without any `jsonencode` or `yamlencode` around it. */
export function moveToValuesFix(release: Release, entry: SetEntry): ProposedFix {
  return moveFix(release, entry, collectionExpression(entry));
}

/** The same for a value that is known to be the YAML or JSON text of a list or map. */
export function decodeIntoValuesFix(release: Release, entry: SetEntry): ProposedFix {
  return moveFix(release, entry, collectionExpression(entry) ?? decodedExpression(entry));
}

function moveFix(release: Release, entry: SetEntry, expression: string | undefined): ProposedFix {
  const document = entry.kind === "set" ? documentFor(entry, expression) : undefined;
  const edits =
    document === undefined ? undefined : replaceEntry(release, entry, appendDocument(release, document));
  return { title: "Give it through values with yamlencode", safe: false, edits };
}

/** Undefined for a name with an index, since a document cannot set one item of a list. */
function documentFor(entry: SetEntry, expression: string | undefined): string | undefined {
  const path = pathOf(entry);
  if (!expression || !path?.every((step) => typeof step === "string")) return undefined;
  return `yamlencode(${nestedObject(path, { expression })})`;
}

/** Removes an entry in favour of an addition, which must apply whenever the entry did. */
export function replaceEntry(
  release: Release,
  entry: SetEntry,
  addition: Edit[] | undefined,
): Edit[] | undefined {
  const removal = removeEntry(release, entry);
  const isUnconditional = ownershipOf(release, entry.object.origin)?.isConditional === false;
  return removal && addition && isUnconditional ? combine(removal, addition) : undefined;
}

/** An addition is often anchored at the end of what is removed, and then takes its place. */
function combine(removal: readonly Edit[], addition: readonly Edit[]): Edit[] {
  const moved = addition.map((edit) => {
    const around = removal.find(
      ({ file, start, end }) => file === edit.file && start < edit.start && edit.end < end,
    );
    if (!around) return edit;
    const lineEnd = edit.file.lineEndAt(edit.start);
    const text = edit.text.trimStart();
    const indent = edit.file.indentAt(edit.start);
    const removed = edit.file.text.slice(around.start, around.end);
    const blankBefore = /^\s*\n/.test(removed) ? lineEnd : "";
    const blankAfter = /\n\s*\n$/.test(removed) ? lineEnd : "";
    return {
      ...edit,
      start: around.end,
      end: around.end,
      text: `${blankBefore}${indent}${text}${lineEnd}${blankAfter}`,
    };
  });
  return [...removal, ...moved];
}

function collectionExpression({ object, value }: SetEntry): string | undefined {
  const site = object.members.get("value")?.site;
  if (!site?.node) return undefined;
  if (value.kind !== "string" && value.kind !== "unknown") return dedentedSource(site);
  const { node, file } = site;
  const [argument] = node.kind === "call" && /^(json|yaml)encode$/.test(node.name.text) ? node.arguments : [];
  if (argument) return dedentedSource(file.span(argument));
  return value.kind === "unknown" && !encodedValue(value) ? dedentedSource(site) : undefined;
}

/** A backslash is an escape to Helm, and would be part of the text to `yamldecode`. */
function decodedExpression(entry: SetEntry): string | undefined {
  const site = entry.object.members.get("value")?.site;
  if (!site || valueText(entry)?.chars.includes("\\")) return undefined;
  const source = dedentedSource(site);
  return `yamldecode(${source}${endsWithHeredoc(source) ? "\n" : ""})`;
}

/** The argument of the `jsonencode` or `yamlencode` that gives a value, even where it is unknown. */
export function encodedValue(value: Value): Value | undefined {
  if (value.kind === "string") return value.encodes;
  const { node } = value.origin;
  const isEncoder = node?.kind === "call" && /^(json|yaml)encode$/.test(node.name.text);
  return isEncoder && value.kind === "unknown" ? value.inputs?.[0] : undefined;
}
