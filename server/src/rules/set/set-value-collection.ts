import { dedentedSource } from "../../hcl/edit/source-text.js";
import { addEntry } from "../../helm/edit/entry.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { guessType } from "../../helm/set/name.js";
import { valueText } from "../../helm/set/value-text.js";
import { stringPlaceOf } from "../../helm/values/string-places.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { collectionKindOf } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { replace } from "../../text/edit.js";
import { knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type ProposedFix, type Severity, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import {
  chartTakesList,
  chartTakesText,
  isListField,
  isYamlBlock,
  listFix,
  MAP_FIELDS,
  spelledShape,
  unknownJsonShape,
} from "./collection-text.js";
import { atValue, failure, pathOf } from "./entry-places.js";
import { decodeIntoValuesFix, encodedValue, moveToValuesFix, replaceEntry } from "./move-to-values.js";

/** One bare word in brackets, such as `[prod]`, is often meant as text. */
const WORD_IN_BRACKETS = /^\[[^"'{,]*\]$/;

export const setValueCollection = defineRule({
  id: "set-value-collection",
  severity: "error",
  supersedes: ["set-value-comma", "chart-value-shape", "chart-value-schema"],
  docs: {
    what: "Finds lists and maps given as the `value` of a `set` entry, and single values given to `set_list`.",
    why: `A \`set\` value is a string, so Terraform rejects a list or map with "string required". Writing it as \`[a, b]\` or encoding it does not help: Helm gets text, and the chart fails with "range can't iterate over".

Use \`set_list\` for a list of plain values, and \`values\` with \`yamlencode\` for anything else. JSON text is accepted as an annotation. Text without a comma applies, so it is \`info\` until the chart shows that it takes a list or map. Some charts take lines of YAML as text, so those are accepted, except under Kubernetes' own fields such as \`tolerations\`.`,
    bad: 'set = [{ name = "domainFilters", value = ["example.com", "example.org"] }]',
    good: 'set_list = [{ name = "domainFilters", value = ["example.com", "example.org"] }]',
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const problem = entry.kind === "set_list" ? checkList(release, entry) : checkSingle(release, entry);
      if (problem) yield { ...atValue(release, entry), ...problem };
    }
  },
});

function checkSingle(release: Release, entry: SetEntry): Verdict | undefined {
  const name = quoted(entry.name);
  const shape = collectionKindOf(entry.value);
  if (shape) {
    const asList = isPlainList(entry.value) ? setListFix(release, entry) : undefined;
    return {
      message: `Plan will fail with "string required": the value of ${name} is a ${shape}. ${asList ? "Use set_list." : "Give it through values."}`,
      fixes: [
        {
          ...(asList?.edits ? asList : moveToValuesFix(release, entry)),
          safe: !hasMark(entry.value, Mark.assumed),
        },
      ],
    };
  }
  return checkListAsText(release, entry) ?? checkMapAsText(release, entry);
}

/** A few charts take these as text. Where the chart is at hand, `chart-value-shape` goes by its templates. */
function checkMapAsText(release: Release, entry: SetEntry): Verdict | undefined {
  const key = String(pathOf(entry)?.at(-1));
  if (spelledShape(entry) !== "map" || valueText(entry)?.chars.startsWith("{")) return undefined;
  if (!(isMetadataMap(key) || MAP_FIELDS.test(key)) || knownChartOf(release)) return undefined;
  if (release.outcomes.get(entry)?.commas.length) return undefined;
  return {
    severity: "info",
    message: `The chart gets text, not a map: Helm reads the value of ${quoted(entry.name)} as a string. Give it through values.`,
    fixes: [{ ...decodeIntoValuesFix(release, entry), preferred: !!encodedValue(entry.value) }],
  };
}

function checkListAsText(release: Release, entry: SetEntry): Verdict | undefined {
  const text = valueText(entry);
  if (!text || stringPlaceOf(pathOf(entry) ?? [])) return undefined;
  // With its commas escaped, the author knows that it is text.
  if (spelledShape(entry) !== "list" || text.chars.includes("\\,")) return undefined;
  const fails = release.outcomes.get(entry)?.error?.part === "value";
  const isWanted = chartTakesList(release, entry);
  const mayBeText =
    WORD_IN_BRACKETS.test(text.chars) && !encodedValue(entry.value) && !entry.name.chars.endsWith("s");
  if (mayBeText && !isWanted) return undefined;
  // Without the chart, nothing tells lines of YAML from what a chart wants for `tpl`.
  const isOpenBlock = !isWanted && isYamlBlock(entry);
  const isEncoded = !!encodedValue(entry.value);
  if (isOpenBlock && (!(isEncoded || isListField(entry)) || chartTakesText(release, entry))) return undefined;
  const preferred = !isOpenBlock || fails || (isEncoded && isListField(entry));
  const isJson = /^\[.*,/s.test(text.chars) || unknownJsonShape(entry.value) === "list";
  const verdict = (severity: Severity, problem: string): Verdict => ({
    severity,
    message: `${problem}. Use set_list or values for a list.`,
    fixes: [{ ...listFix(release, entry), preferred }],
  });
  const cause = `Helm reads the value of ${quoted(entry.name)} as a string`;
  const cutShort = `${cause} that ends at the first comma`;
  if (fails) return verdict("error", `Apply will fail: ${cutShort}`);
  if (isJson) return verdict("warning", `Apply will fail once the list has two items: ${cutShort}`);
  return verdict(isWanted ? "warning" : "info", `The chart gets text, not a list: ${cause}`);
}

function checkList(release: Release, entry: SetEntry): Verdict | undefined {
  const error = release.outcomes.get(entry)?.error;
  const code = error?.code;
  const name = quoted(entry.name);
  if (code === "not-a-list") {
    return {
      message: `Plan will fail with "list of string required": the value of ${name} is a ${entry.value.kind}. Use set, or put it in brackets.`,
    };
  }
  if (code === "not-a-string") {
    return {
      message: `Plan will fail with "string required": set_list takes only plain items, and ${name} has lists or maps. Give it through values.`,
    };
  }
  if (error?.part === "value" && code !== "null-item" && code !== "null-value") {
    return {
      message: `${failure(entry, error.crash)}: Helm ends the list of ${name} at the first "}" in an item, as in JSON or a Go template. Give it through values.`,
    };
  }
  const isWrittenEmpty =
    entry.object.members.get("value")?.site?.node?.kind === "tuple" &&
    entry.value.kind === "list" &&
    entry.value.items.length === 0;
  if (!isWrittenEmpty) return undefined;
  return {
    message: `${name} gets a list of one empty string: set_list cannot give an empty list. Give it through values.`,
    severity: "warning",
  };
}

/** Whether `set_list` passes it on unchanged, as far as the code shows. */
function isPlainList(value: Value): boolean {
  if (value.kind !== "list" || value.items.length === 0) return false;
  return value.items.every((item) => {
    if (item.kind !== "string")
      return item.kind === "bool" || (item.kind === "number" && Number.isInteger(item.value));
    return /^[^\\,}]+$/.test(item.text.chars) && typeof guessType(item.text.chars) === "string";
  });
}

function setListFix(release: Release, entry: SetEntry): ProposedFix {
  const { origin, members } = entry.object;
  const [name, value] = ["name", "value"].map((field) => members.get(field)?.site);
  const fix = { title: "Use set_list", safe: true };
  if (entry.kind !== "set" || entry.type || !name || !value) return { ...fix, edits: undefined };
  if (origin.node?.kind === "block" && origin.node.type.text === "set") {
    return { ...fix, edits: [replace(origin.file.span(origin.node.type), "set_list")] };
  }
  const addition = addEntry(release, "set_list", {
    name: dedentedSource(name),
    value: dedentedSource(value),
  });
  return { ...fix, edits: replaceEntry(release, entry, addition) };
}
