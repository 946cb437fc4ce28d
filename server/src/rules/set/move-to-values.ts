import { appendDocument } from "../../helm/edit/argument.js";
import { removeEntry } from "../../helm/edit/entry.js";
import { nestedObject } from "../../helm/edit/new-value.js";
import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import type { Edit } from "../../text/edit.js";
import type { ProposedFix } from "../rule.js";
import { pathOf } from "./entry-places.js";

/** Gives an entry's list or map through `values`, without any `jsonencode` or `yamlencode` around it. */
export function moveToValuesFix(release: Release, entry: SetEntry): ProposedFix {
  const path = pathOf(entry);
  const expression = collectionExpression(entry);
  const isKeyPath = path?.every((step) => typeof step === "string");
  const document =
    isKeyPath && expression && `yamlencode(${nestedObject(path?.map(String) ?? [], { expression })})`;
  const edits =
    document && entry.kind === "set"
      ? replaceEntry(release, entry, appendDocument(release, document))
      : undefined;
  return { title: "Give it through values with yamlencode", safe: false, edits };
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
  if (value.kind !== "string") return dedentedSource(site);
  const { node, file } = site;
  const [argument] = node.kind === "call" && /^(json|yaml)encode$/.test(node.name.text) ? node.arguments : [];
  return argument && dedentedSource(file.span(argument));
}
