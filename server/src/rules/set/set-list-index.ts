import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { parseSetName } from "../../helm/set/name.js";
import type { EntryErrorCode } from "../../helm/set/outcome.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { startsWithPath, walk } from "../../helm/values/tree.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import { allOrNone } from "../../text/collections.js";
import { type Edit, insert } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";
import { atName, quotedPart, atValue, failure, pathOf, restsOnPlaceholder } from "./entry-places.js";

const INDEX_ERRORS: Partial<Record<EntryErrorCode, string>> = {
  "bad-index": "an index must be a whole number in brackets",
  "negative-index": "an index cannot be negative",
  "index-too-large": "the index is too large",
  "text-after-index": "only a dot or another index can follow an index",
};

/** As in `hosts.0` and `hosts.[0]`. */
const DOT_BEFORE_INDEX = new RegExp(
  String.raw`(?<=[^\\.])\.(?:(0|[1-9]\d?|${HOLE})(?=[.[]|$)|\[(\d+)\])`,
  "g",
);

export const setListIndex = defineRule({
  id: "set-list-index",
  severity: "warning",
  docs: {
    what: "Finds list indexes in `set` names that are malformed, written with a dot, or leave gaps.",
    why: `To Helm, \`args.0\` is a map with the key "0", and only \`args[0]\` is a list. An index also does not reach into the chart's default list: \`args[3]\` alone replaces it with three nulls and one item. It does reach into a list from \`values\`.

Provider 2 also drops an empty value that would start a list item. Numbers that are real keys, as in \`tcp.8080\`, are accepted.`,
    bad: 'set = [{ name = "imagePullSecrets.0.name", value = "login" }]',
    good: 'set = [{ name = "imagePullSecrets[0].name", value = "login" }]',
  },

  *checkValues(release) {
    const fromZero = new Set(release.entries.flatMap(({ name }) => namesBeforeZero(name.chars)));
    for (const entry of release.entries) {
      if (hasMark(entry.name, Mark.placeholder) || knownString(entry.type) === "literal") continue;
      const { error, lost, limit } = release.outcomes.get(entry) ?? {};
      const cause = error?.part === "name" && INDEX_ERRORS[error.code];
      if (cause) {
        yield {
          ...atName(entry),
          severity: "error",
          message: `${failure(entry, error.crash)} on ${quoted(entry.name)}: ${cause}.`,
        };
      } else if (lost && entry.certain && !restsOnPlaceholder(entry) && !release.hasUnknownInputs) {
        const message = `${quoted(entry.name)} is never set: provider 2 drops an empty value whose list item does not exist yet. Give the item through values.`;
        yield { ...atValue(release, entry), severity: "info", message };
      } else if (!limit) yield* misplacedDots(entry, fromZero);
    }
    yield* gaps(release);
  },
});

/** `hosts` for `hosts.0.name`. */
function namesBeforeZero(name: string): string[] {
  return Array.from(name.matchAll(/\.0(?=\.|$)/g), ({ index }) => name.slice(0, index));
}

function* misplacedDots(entry: SetEntry, fromZero: ReadonlySet<string>): Generator<Problem> {
  const { name } = entry;
  for (const { 0: written, 1: bare, 2: bracketed, index: start } of name.chars.matchAll(DOT_BEFORE_INDEX)) {
    const list = name.chars.slice(0, start);
    const end = start + written.length;
    const { hole, via } = name.runAt(start + 1) ?? {};
    // A number is a key, such as a port, unless the numbers start at 0.
    if (hole ? !hole.isListIndex : bare !== undefined && !fromZero.has(list)) continue;
    const index = `[${hole && via?.[0] ? textOf(via[0].span) : (bare ?? bracketed)}]`;
    const key = parseSetName(name.slice(0, start)).at(-1);
    // The index itself stays, as a loop may compute it.
    const opening = rewriteText(name, start, start + 1, bare ? "[" : "");
    yield {
      ...atName(entry, start, end),
      message: bare
        ? `${quotedPart(name, key?.kind === "key" ? key.key : list)} becomes a map with the key "${hole ? 0 : bare}", not a list: Helm reads a number after a dot as a key. Write ${index}.`
        : `${quoted(name)} never reaches the chart: Helm reads an empty key between the dot and the index. Remove the dot.`,
      fixes: [
        {
          title: `Write the index as ${index}`,
          safe: false,
          edits: allOrNone([opening, bare ? closingBracket(name, end) : []]),
        },
      ],
    };
  }
}

/** An interpolated index can end the name, and then no literal text follows it. */
function closingBracket(name: Text, end: number): Edit[] | undefined {
  const interpolation = name.runAt(end - 1)?.via?.[0]?.span;
  const dot = name.slice(0, end).runs.findLast(({ text }) => text.endsWith("."));
  const followsDot =
    interpolation && dot?.span?.file === interpolation.file && dot.span.end === interpolation.start;
  return followsDot ? [insert(interpolation.file, interpolation.end, "]")] : rewriteText(name, end, end, "]");
}

function* gaps(release: Release): Generator<Problem> {
  const { entries, documents, values } = release;
  if (values.open || documents.some(({ certain }) => !certain)) return;
  const mayFill = (path: ValuesPath): boolean =>
    entries.some((entry) => {
      const own = pathOf(entry);
      if (!own) return true;
      const isLeftOut = !entry.certain || !!release.outcomes.get(entry)?.lost;
      return isLeftOut && startsWithPath(own, path);
    });
  for (const { path, node } of walk(values)) {
    if (node.kind !== "list" || node.open) continue;
    const missing = node.items.flatMap((item, index) => (isGap(item) ? [index] : []));
    const [firstGap] = missing;
    if (firstGap === undefined) continue;
    const cause = node.items.slice(firstGap).find((item) => !isGap(item))?.input;
    // `set_wo` builds lists of its own, which has a rule to itself.
    if (cause?.form !== "entry" || cause.kind === "set_wo" || mayFill([...path, firstGap])) continue;
    const nulls = missing.length === 1 ? "a null item" : `${missing.length} null items`;
    yield {
      ...atName(cause),
      message: `${quotedPath(path, cause)} gets ${nulls}: nothing sets index ${firstGap}, and an index does not reach into the chart's default list. Give the whole list.`,
    };
  }
}

function isGap(node: ValuesNode): boolean {
  return node.kind === "scalar" && node.value === null && !node.text && node.input.form === "entry";
}
