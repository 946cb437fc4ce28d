import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { maskSecrets } from "../../helm/values/mask.js";
import { inputArgument } from "../../helm/values/node.js";
import { withExpressions } from "../../helm/values/print.js";
import { formatPath } from "../../helm/values/tree.js";
import { failuresIn } from "../../terraform/values/inspect.js";
import { HOLE } from "../../terraform/values/text.js";
import { type Comment, shortened } from "./comment.js";
import { describeFailure, placeOf, summarize } from "./origin.js";
import type { ValuesOptions } from "./scalar.js";

export const PRESENCE_NOTES = {
  on: [],
  off: ["Switched off by count or for_each, and shown as if on."],
  unknown: ["Whether it exists is known only at plan: that depends on count or for_each."],
} as const;

/** The lines above a release's values. */
export function headerOf({ address, header, provider, resource, error }: Release): Comment[] {
  const lines: Comment[] = [
    [`${address} (`, header, ")"],
    [`Provider ${provider.major} applies because ${provider.reason}.`],
    ...PRESENCE_NOTES[resource.presence].map((note) => [note]),
  ];
  if (!error) return lines;
  const { input, message, crash } = error;
  const place = (input.form === "document" ? input.error?.span : undefined) ?? placeOf(input);
  return [
    ...lines,
    [
      `ERROR: Helm gets nothing, since the provider ${crash ? "crashes on" : "rejects"} ${inputArgument(input)} at `,
      place,
      ":",
    ],
    [`  ${message}`],
    ["Below is what the code says, as far as it can be read."],
  ];
}

/** The lines below them: the inputs that the merged values do not show. */
export function footerOf(release: Release, options: ValuesOptions): Comment[] {
  const { documents, entries, values } = release;
  const section = (title: string, notes: readonly Comment[]): Comment[] =>
    notes.length > 0 ? [[title], ...notes.map((note) => ["  ", ...note])] : [];
  return [
    ...(values.open ? [["Helm may get more than this: some of the input is not known from the code."]] : []),
    ...section("Not merged:", [
      ...documents.filter(({ certain }) => certain).flatMap(unmergedText),
      ...entries.filter(({ certain }) => certain).flatMap((entry) => unmergedEntry(release, entry)),
    ]),
    ...section("Not merged, as they depend on a condition or a loop:", [
      ...documents.filter(({ certain }) => !certain).flatMap(possibleDocument),
      // One pass of a loop over nothing known has no name to show.
      ...entries
        .filter(({ certain, name }) => !certain && name.chars !== HOLE)
        .map((entry) => possibleEntry(release, entry, options)),
    ]),
  ];
}

function unmergedText({ value, site, root, error, dropped }: ValuesDocument): Comment[] {
  const note = (...words: Comment): Comment[] => [["values ", site, ": ", ...words]];
  if (dropped) {
    const cause = dropped.cause === "dedent" ? "is left of the first line" : "starts a second YAML document";
    return note("the provider drops all from ", dropped.text.span ?? site, ` on, which ${cause}`);
  }
  if (error) return error.code === "null" ? [] : note(error.message);
  if (!root?.open || root.members.size > 0) return [];
  const [failure] = failuresIn(value);
  return failure
    ? note(...describeFailure(failure))
    : note("known at plan or apply; it can override earlier values");
}

function unmergedEntry({ outcomes }: Release, entry: SetEntry): Comment[] {
  const outcome = outcomes.get(entry);
  const note = (cause: string): Comment[] => [
    [`${entry.kind} `, placeOf(entry), `: ${nameOf(entry)}: ${cause}`],
  ];
  if (!outcome) return note("ignored without set_wo_revision");
  if (outcome.lost) return note("provider 2 drops an empty value in a new list item");
  if (outcome.assignments.length > 0) return [];
  if (outcome.error) return note(outcome.error.message);
  return note(entry.name.isKnown ? "sets nothing" : "it can override earlier values");
}

function possibleDocument({ root, site }: ValuesDocument): Comment[] {
  const keys = root ? [...maskSecrets(root).members.keys()] : [];
  return keys.length > 0 ? [["values ", site, `: ${shortened(keys.join(", "))}`]] : [];
}

function possibleEntry({ outcomes }: Release, entry: SetEntry, options: ValuesOptions): Comment {
  // Only the first: the path of any other is part of the value, which can be a secret.
  const [first] = outcomes.get(entry)?.assignments ?? [];
  const what = first ? `${formatPath(first.path)} = ${summarize(first.node, options)}` : nameOf(entry);
  return [`${entry.kind} `, placeOf(entry), `: ${what}`];
}

function nameOf({ name }: SetEntry): string {
  return name.holes.length === name.length ? "an unknown name" : withExpressions(name);
}
