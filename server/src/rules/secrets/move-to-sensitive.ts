import { isJsonFile } from "../../hcl/edit/layout.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import { addEntry, removeEntry } from "../../helm/edit/entry.js";
import { escapedExpression } from "../../helm/edit/escape-value.js";
import { ownershipOf } from "../../helm/edit/ownership.js";
import { removeValue } from "../../helm/edit/value.js";
import type { Leaf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { formatSetName } from "../../helm/set/name.js";
import { secretNaming } from "../../knowledge/secret-names.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import type { ProposedFix } from "../rule.js";
import { isMaskable } from "./masking.js";
import { canBeOverridden } from "./overrides.js";

/** Unsafe, as it changes which value wins, and providers 3.0.0 and 3.0.1 sent the mask to the cluster. */
export function moveToSensitiveFix(release: Release, leaf: Leaf): ProposedFix {
  const edits = leaf.input.form === "entry" ? moveEntry(release, leaf.input) : moveKey(release, leaf);
  return {
    title: "Move it to set_sensitive",
    safe: false,
    preferred: !canBeOverridden(release, leaf),
    edits,
  };
}

function moveEntry(release: Release, entry: SetEntry): Edit[] | undefined {
  const { origin, members } = entry.object;
  const ownership = ownershipOf(release, origin);
  if (entry.kind !== "set" || !isMaskable(entry.name.chars) || !ownership || ownership.isConditional)
    return undefined;
  if (origin.node?.kind === "block") return [replace(origin.file.span(origin.node.type), "set_sensitive")];

  const argument = release.resource.argument("set");
  const list = argument?.attribute.value;
  const isAlone = list?.kind === "tuple" && list.items.length === 1 && list.items[0] === origin.node;
  if (argument && isAlone && !release.resource.argument("set_sensitive"))
    return [replace(origin.file.span(argument.attribute.name), "set_sensitive")];

  const [name, value, type] = ["name", "value", "type"].map((field) => {
    const site = members.get(field)?.site;
    return site && dedentedSource(site);
  });
  if (!name || !value) return undefined;
  return both(removeEntry(release, entry), addEntry(release, "set_sensitive", { name, value, type }));
}

function moveKey(release: Release, leaf: Leaf): Edit[] | undefined {
  const source = wholeExpression(release, leaf);
  if (!source || !leaf.inDocument || !leaf.input.certain) return undefined;
  const { path, node } = leaf.inDocument;
  const name = formatSetName(path);
  if (!isMaskable(name) || !isText(source.value, leaf)) return undefined;
  const ownership = ownershipOf(release, leaf.value ? source.site : leaf.input.value.origin);
  if (!ownership || ownership.isConditional) return undefined;
  const value = escapedExpression(dedentedSource(source.site));
  return both(
    removeValue(release, path, node),
    addEntry(release, "set_sensitive", { name: quoteString(name), value, type: '"string"' }),
  );
}

/** The expression that is all of the value, where it is written in the module's own code. */
function wholeExpression(
  release: Release,
  { value, site, text }: Leaf,
): { site: Origin; value: Value } | undefined {
  if (value) return isJsonFile(site.file) ? undefined : { site, value };
  const runs = text?.runs.filter((run) => run.via || !/^["']?$/.test(run.text)) ?? [];
  const passage = runs[0]?.via?.[0];
  if (!passage || runs.some((run) => run.via?.[0] !== passage)) return undefined;
  // A call can be there to write YAML, as `jsonencode` and `indent` are.
  const { file, node } = passage.expression;
  const isOwn = release.resource.instance.module.files.some(({ source }) => source === file);
  return isOwn && node?.kind !== "call" ? { site: passage.expression, value: passage.value } : undefined;
}

/** `replace` fails on a null or a collection. */
function isText(value: Value, { label }: Leaf): boolean {
  return possibleValues(value).every((each) =>
    each.kind === "unknown"
      ? each.type?.kind === "string" || (!each.type && secretNaming(label) === "secret")
      : each.kind === "string",
  );
}

function both(first: Edit[] | undefined, second: Edit[] | undefined): Edit[] | undefined {
  return first?.length && second?.length ? [...first, ...second] : undefined;
}
