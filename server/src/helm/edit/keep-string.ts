import { setField } from "../../hcl/edit/collection.js";
import { escapeLiteral } from "../../hcl/edit/quote.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import type { Text } from "../../terraform/values/text.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import { type Edit, surround } from "../../text/edit.js";
import { encloses, type Span } from "../../text/source.js";
import type { Release } from "../release.js";
import { parseSetName, stepOf } from "../set/name.js";
import type { ScalarNode, UnknownNode } from "../values/node.js";
import { stringPlaceOf } from "../values/string-places.js";
import { entriesAt } from "./escape-value.js";

/** Makes a value that Helm reads as a boolean or number arrive as the text that it is written as. */
export function keepAsString(
  release: Release,
  { input, text, from }: ScalarNode | UnknownNode,
): Edit[] | undefined {
  if (input.form === "entry") {
    // In a loop the type would also hit real switches, and "false" is true to a template.
    const siblings = entriesAt(release, input.object.members.get("value")?.site);
    const isHarmless = siblings.length === 1 || siblings.every(({ name }) => isInStringMap(name));
    const { origin } = input.object;
    const isRepeated = origin.node?.kind === "block" && origin.node.type.text === "content";
    const hasFixedName = input.object.members.get("name")?.site?.node?.kind === "template";
    return input.kind !== "set_list" && isHarmless && (hasFixedName || !isRepeated)
      ? setField(origin, "type", '"string"')
      : undefined;
  }
  if (text && !from) return quoteInYaml(text, input.value);
  const site = from && siteOf(from, input.value.kind === "string" ? input.value.encodes : undefined);
  if (!site) return undefined;
  if (!site.node) return quoteDecoded(site);
  return site.node.kind === "literal" ? surround(site, '"', '"') : wrapExpression(site, "tostring(", ")");
}

/** Quotes what `yamldecode` has read from a file. In Terraform's own files it can be text with other uses. */
export function quoteDecoded(scalar: Span): Edit[] | undefined {
  return /\.(tf|tofu|tfvars)(\.json)?$/.test(scalar.file.path) ? undefined : surround(scalar, '"', '"');
}

function isInStringMap(name: Text): boolean {
  const path = parseSetName(name).map(stepOf);
  return stringPlaceOf(path) !== undefined;
}

/** Quotes go into the text that holds the key, around any `${…}` that gives the value. */
function quoteInYaml(text: Text, document: Value): Edit[] | undefined {
  const runs = text.runs.filter((run) => run.text);
  const [first] = runs;
  const outermost = first?.via?.find(
    (outer) => runs.every(({ via }) => via?.includes(outer)) && isJust(outer.value, text),
  );
  const span = outermost?.span ?? text.span;
  if (!span || document.kind !== "string") return undefined;
  // Literals that other interpolations bring can be of another kind than the one around this.
  const depth = outermost && first?.via?.indexOf(outermost);
  const neighbour = outermost
    ? document.text.runs.findLast(
        ({ quoting, via = [], span: own }) =>
          quoting && via.length === depth && own?.file === span.file && own.start <= span.start,
      )
    : first;
  if (!neighbour?.quoting || neighbour.quoting === "name") return undefined;
  const quote = escapeLiteral('"', neighbour.quoting);
  return surround(span, quote, quote);
}

function isJust(value: Value, text: Text): boolean {
  return value.kind !== "string" || value.text.length === text.length;
}

/** The expression after the key that holds a value inside an encoded one. */
function siteOf(value: Value, container: Value | undefined): Origin | undefined {
  const members = container?.kind === "map" ? [...container.members.values()] : [];
  const own = members.find(
    (member) => member.value.origin === value.origin && member.value.kind === value.kind,
  );
  if (own?.site) return own.site;
  const isOwnItem =
    container?.kind === "list" && container.items.some(({ origin }) => origin === value.origin);
  if (isOwnItem && encloses(container.origin, value.origin)) return value.origin;
  const children = container?.kind === "list" ? container.items : members.map((member) => member.value);
  for (const child of children) {
    const site = siteOf(value, child);
    if (site) return site;
  }
  return undefined;
}
