import type { Release } from "../../helm/release.js";
import { isSecretEntry, type SetEntry } from "../../helm/set/entry.js";
import { maskSecrets } from "../../helm/values/mask.js";
import type { ValuesNode } from "../../helm/values/node.js";
import { printYaml } from "../../helm/values/print.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { codeBlock, plainLines } from "../../text/markdown.js";
import { type Cursor, isOn } from "../cursor.js";
import type { Section } from "./section.js";

/** A loop or `for_each` makes many entries from one text. */
const MAX_RESULTS_SHOWN = 5;

/** On a `set` name or value: the YAML that the entry becomes. */
export function entryHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  const hits = releases.flatMap((release) =>
    release.entries.flatMap((entry) => {
      const { members } = entry.object;
      const at = [members.get("name")?.site, members.get("value")?.site, entry.name.span].find((span) =>
        isOn(cursor, span),
      );
      return at ? [{ at, result: describeEntry(release, entry) }] : [];
    }),
  );
  const results = [...new Set(hits.map(({ result }) => result))].filter(Boolean);
  const more = results.length > MAX_RESULTS_SHOWN ? [`And ${results.length - MAX_RESULTS_SHOWN} more.`] : [];
  const markdown = [...results.slice(0, MAX_RESULTS_SHOWN), ...more].join("\n\n");
  return hits[0] && markdown ? { at: hits[0].at, markdown } : undefined;
}

function describeEntry({ outcomes, provider }: Release, entry: SetEntry): string {
  const outcome = outcomes.get(entry);
  if (!outcome) return "Helm gets nothing: `set_wo` is ignored without `set_wo_revision`.";
  if (outcome.error)
    return `Provider ${provider.major} rejects this entry: ${plainLines(outcome.error.message)}`;
  if (outcome.lost) return "Helm gets nothing: provider 2 drops an empty value in a new list item.";
  const [first, ...others] = outcome.assignments;
  if (!first) return entry.name.isKnown ? "Helm gets nothing from this entry." : "";
  const isSecret = isSecretEntry(entry) || (deepMarks(entry.value) & Mark.sensitive) !== 0;
  const isNameSecret = hasMark(entry.name, Mark.sensitive);
  // Only the first path is from the name. The others are cut out of the value by its commas.
  const yaml = outcome.assignments
    .map(({ path, node }, index) =>
      printYaml(node.kind === "map" ? maskSecrets(node) : node, {
        under:
          isNameSecret || (isSecret && index > 0)
            ? [`(sensitive key ${index + Number(isNameSecret)})`]
            : path,
      }),
    )
    .join("");
  const what = others.length > 0 ? `${others.length + 1} values` : typeOf(first.node);
  return `Helm gets ${what}${entry.certain ? "" : ", where this entry applies"}:\n\n${codeBlock(yaml, "yaml")}`;
}

function typeOf(node: ValuesNode): string {
  if (node.kind === "unknown") return "a value known only at plan or apply";
  if (node.kind !== "scalar") return `a ${node.kind}`;
  if (hasMark(node, Mark.sensitive)) return "a sensitive value";
  if (node.value === null) return "null, which removes the chart's default";
  return typeof node.value === "bigint" ? "an integer" : `a ${typeof node.value}`;
}
