import { keepAsString } from "../../helm/edit/keep-string.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { guessType } from "../../helm/set/name.js";
import type { ScalarNode, UnknownNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { isCopiedWhole, stringPlaceOf } from "../../helm/values/string-places.js";
import { rewriteText, wrapExpression } from "../../terraform/rewrite.js";
import type { Text } from "../../terraform/values/text.js";
import { allOrNone } from "../../text/collections.js";
import { type Edit, withoutRepeats } from "../../text/edit.js";
import { encloses, type Range } from "../../text/source.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type Problem } from "../rule.js";
import { isVersionKey } from "../values/altered-numbers.js";
import { quoted } from "../wording.js";
import { atValue } from "./entry-places.js";
import { isListByMistake } from "./set-value-brace.js";

/** The keywords of a content security policy have quotes of their own. */
const IN_QUOTES = /^ *(["'])(?!(?:self|none)')((?:(?!\1).)+)\1 *$/s;

export const setValueStrayCharacters = defineRule({
  id: "set-value-stray-characters",
  severity: "info",
  supersedes: ["annotation-value-invalid", "chart-value-schema"],
  docs: {
    what: "Finds quotes around a `set` value, spaces around its items and the line break of its file, which reach the chart as text.",
    why: `No shell stands between Terraform and Helm, so \`"\\"true\\""\` has six characters, and the second item of \`{a, b}\` starts with a space. A file of one line, such as a version or a token, brings its line break. That works where a template prints the value bare, because YAML then takes them off. Under \`quote\` or \`toYaml\` they stay.

This is \`info\` without the chart, a warning where its templates keep the characters, and silent where they do not. To keep \`true\` or \`8080\` a string, use \`type = "string"\`. Quotes around other text can be another program's syntax, so they get a hint at most.`,
    bad: String.raw`set = [{ name = "podLabels.spot", value = "\"true\"" }]`,
    good: 'set = [{ name = "podLabels.spot", value = "true", type = "string" }]',
  },

  *checkValues(release) {
    for (const [entry, { assignments, error }] of release.outcomes) {
      const [assignment] = assignments;
      if (!assignment || error || isListByMistake(entry)) continue;
      const { path, node } = assignment;
      const strays =
        node.kind === "list"
          ? node.items.flatMap((item, index) => straysIn(item, [...path, index], entry.kind !== "set_list"))
          : straysIn(node, path, false);
      const problem = judge(release, entry, strays);
      if (problem) yield problem;
    }
  },
});

const CAUSES = {
  quotes: "no shell removes them here. Remove them",
  spaces: "Helm does not trim the items of a list. Remove them",
  "line break": "file() gives the whole file. Use trimspace()",
};

/** The characters around one value or item. */
interface Stray {
  readonly node: ScalarNode | UnknownNode;
  readonly path: ValuesPath;
  readonly text: Text;
  /** What is meant, as offsets in the text. */
  readonly content: Range;
  readonly characters: keyof typeof CAUSES;
}

function straysIn(node: ValuesNode, path: ValuesPath, isInBraces: boolean): Stray[] {
  if (node.kind === "map" || node.kind === "list" || !node.text) return [];
  const { text } = node;
  if (/^.+\r?\n$/.test(text.chars) && text.runAt(text.length - 1)?.quoting === "plain") {
    return [
      { node, path, text, content: { start: 0, end: text.chars.trimEnd().length }, characters: "line break" },
    ];
  }
  const inner = IN_QUOTES.exec(text.chars)?.[2];
  const meant = inner ?? (isInBraces ? text.chars.replace(/^ +| +$/g, "") : "");
  if (!meant || meant === text.chars) return [];
  const start = text.chars.search(/[^ ]/) + (inner ? 1 : 0);
  return [
    {
      node,
      path,
      text,
      content: { start, end: start + meant.length },
      characters: inner ? "quotes" : "spaces",
    },
  ];
}

function judge(release: Release, entry: SetEntry, strays: readonly Stray[]): Problem | undefined {
  const stray = strays.find(({ characters }) => characters === "quotes") ?? strays[0];
  if (!stray) return undefined;
  const known = knownChartOf(release);
  const place = stringPlaceOf(stray.path);
  const fate = known && fateOf(known, stray.path);
  if (fate === "removed") return undefined;
  const isKept = fate === "kept" || (!!place && isCopiedWhole(place));
  const isMistake =
    !!place || isVersionKey(stray.path) || typeof stray.path.at(-1) === "number" || looksProtected(stray);
  const { characters } = stray;
  const consequence = isKept
    ? `keeps its ${characters}`
    : `keeps its ${characters} unless the chart prints it bare`;
  const problem: Problem = {
    ...atValue(release, entry),
    severity: isMistake ? (isKept ? "warning" : "info") : "hint",
    message: `The value of ${quoted(entry.name)} ${consequence}: ${CAUSES[characters]}.`,
    fixes: [
      {
        title: `Remove the ${characters}`,
        safe: false,
        preferred: isMistake,
        edits: trim(release, entry, strays),
      },
    ],
  };
  return known && fate ? forVersionAtHand(known, problem) : problem;
}

/** Undefined where the templates differ, or cannot be followed. */
function fateOf({ reads }: KnownChart, path: ValuesPath): "kept" | "removed" | undefined {
  const reading = reads.lookup(path);
  if (reading.status === "unread") return "removed";
  const uses = reading.status === "read" ? reading.uses.filter(({ kind }) => kind !== "tested") : [];
  if (uses.length === 0) return undefined;
  if (uses.every(({ kind }) => kind === "printed")) return "removed";
  return uses.every(({ kind }) => kind === "quoted" || kind === "dumped") ? "kept" : undefined;
}

/** The quotes seem to be there for Helm: around a comma, or around what it would read as another type. */
function looksProtected(stray: Stray): boolean {
  return stray.text.chars.includes(",") || wouldChangeType(stray);
}

function wouldChangeType({ text, content }: Stray): boolean {
  return typeof guessType(text.chars.slice(content.start, content.end)) !== "string";
}

/** Only in the entry's own text, since a local or a variable can have uses that need the characters. */
function trim(release: Release, entry: SetEntry, strays: readonly Stray[]): Edit[] | undefined {
  const site = entry.object.members.get("value")?.site;
  if (strays.some(({ characters }) => characters === "line break")) {
    const isOwn = site?.node?.kind === "call" && site.node.name.text === "file";
    return isOwn ? wrapExpression(site, "trimspace(", ")") : undefined;
  }
  const removals = allOrNone(
    strays.flatMap(({ text, content }) => [
      content.start > 0 ? rewriteText(text, 0, content.start, "") : [],
      content.end < text.length ? rewriteText(text, content.end, text.length, "") : [],
    ]),
  );
  if (!site || !removals?.every((edit) => encloses(site, edit))) return undefined;
  const retyped = entry.type
    ? undefined
    : strays.find((it) => it.characters === "quotes" && (wouldChangeType(it) || !it.text.isKnown));
  return allOrNone([withoutRepeats(removals), retyped ? keepAsString(release, retyped.node) : []]);
}
