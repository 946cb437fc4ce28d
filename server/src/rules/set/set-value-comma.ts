import { escapeAtSource, escapeValue } from "../../helm/edit/escape-value.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import type { EntryOutcome } from "../../helm/set/outcome.js";
import { unescapedOffsets, valueText } from "../../helm/set/value-text.js";
import { computedTextOf } from "../../helm/values/computed-text.js";
import { formatPath } from "../../helm/values/tree.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { UnknownValue } from "../../terraform/values/value.js";
import { encloses } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import { chartTakesList, listFix, unknownJsonShape } from "./collection-text.js";
import { atValue, checkEntryValues, failure, placed } from "./entry-places.js";

export const setValueComma = defineRule({
  id: "set-value-comma",
  severity: "error",
  supersedes: ["chart-value-shape", "chart-value-schema"],
  docs: {
    what: "Finds commas at which Helm ends a `set` value.",
    why: `The provider hands Helm one string, \`NAME=VALUE\`, in which a comma starts the next name. So \`a,b\` fails at apply with 'key "b" has no value', and \`a,b=c\` quietly sets \`b\` at the top level. \`type = "string"\` does not help. In \`set_list\`, a comma splits an item in two.

Escape the comma, or pass the text through \`values\`, where nothing needs escaping. A list in braces, \`{a,b}\`, is accepted, and so is a comma at the very end.`,
    bad: 'set = [{ name = "allowedRanges", value = "10.0.0.0/8,192.168.0.0/16" }]',
    good: String.raw`set = [{ name = "allowedRanges", value = "10.0.0.0/8\\,192.168.0.0/16" }]`,
  },

  checkValues: (release) =>
    checkEntryValues(release, function* (entry, outcome) {
      const text = valueText(entry);
      if (entry.kind === "set_list") yield* splitItems(entry);
      else if (text && !text.chars.startsWith("{")) yield* splitValue(release, entry, text, outcome);
    }),
});

function* splitValue(
  release: Release,
  entry: SetEntry,
  text: Text,
  outcome: EntryOutcome | undefined,
): Generator<Problem> {
  const commas = unescapedOffsets(text.chars, ",");
  const isSplit = commas.some((offset) => offset < text.length - 1);
  if (!isSplit && !text.holes.some(joinsWithComma)) return;

  const { error, assignments = [] } = outcome ?? {};
  const [own, ...added] = assignments;
  // Further keys of the same section are how `--set a.b=1,a.c=2` is written.
  if (!error && added.length > 0 && added.every(({ path }) => path.length > 1 && path[0] === own?.path[0]))
    return;

  const name = quoted(entry.name);
  const fails = error?.part === "value";
  const isSecret = hasMark(text, Mark.sensitive);
  let message = `${failure(entry)} unless the rest is a further key=value: Helm ends the value of ${name} at its first comma.`;
  if (!isSplit)
    message = `${failure(entry)} once the list has two items: Helm ends the value of ${name} at its first comma.`;
  else if (fails)
    message = `${failure(entry, error.crash)}${isSecret ? ", and print the secret" : ""}: Helm ends the value of ${name} at its first comma, and reads the rest as another key.`;
  else if (added[0])
    message = `${name} is cut short: Helm ends it at its first comma, and sets ${isSecret || hasMark(entry.name, Mark.sensitive) ? "another key" : quoted(formatPath(added[0].path))} from the rest.`;
  const isList = chartTakesList(release, entry);
  yield {
    ...atValue(release, entry),
    message: `${message} ${isList ? "The chart takes a list there, so put the items in braces." : "Escape the commas."}`,
    severity: fails ? "error" : "warning",
    fixes: [
      isList
        ? listFix(release, entry)
        : {
            title: "Escape the commas",
            safe: fails && !hasMark(text, Mark.assumed),
            edits: escapeValue(release, entry, text, commas),
          },
    ],
  };
}

function joinsWithComma(hole: UnknownValue): boolean {
  if (computedTextOf(hole).form === "comma-separated") return true;
  const { node } = hole.origin;
  if (node?.kind !== "call") return false;
  if (node.name.text === "jsonencode") return unknownJsonShape(hole) === "list";
  return node.name.text === "join" && unescapedOffsets(knownString(hole.inputs?.[0]) ?? "", ",").length > 0;
}

/** An item that is nothing but a `join` is a way to write a list, so only literal commas count. */
function* splitItems(entry: SetEntry): Generator<Problem> {
  for (const item of entry.value.kind === "list" ? entry.value.items : []) {
    if (item.kind !== "string" || item.origin.node?.kind !== "template") continue;
    const commas = unescapedOffsets(item.text.chars, ",");
    if (commas.length === 0) continue;
    const edits = escapeAtSource(item.text, commas);
    const site = entry.object.members.get("value")?.site;
    yield {
      ...placed(entry, item.origin),
      message: `${quoted(entry.name)} gets more items than it is given: Helm splits ${quoted(item.text)} at each comma. Escape the commas.`,
      severity: "warning",
      fixes: [
        {
          title: "Escape the commas",
          safe: false,
          edits: site && encloses(site, item.origin) ? edits : undefined,
        },
      ],
    };
  }
}
