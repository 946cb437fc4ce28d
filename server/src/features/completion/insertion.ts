import { escapeLiteral, formatKey, quoteString } from "../../hcl/edit/quote.js";
import { escapeSetKey } from "../../helm/set/name.js";
import { resolvePlain } from "../../text/yaml/resolve.js";
import type { KeyCandidate, ValueCandidate } from "./candidates.js";
import type { KeySite, ValueSite } from "./site.js";

/** The source text that gives a key at a site: escaped for Helm or YAML first, and then for HCL. */
export function keyInsertion({ name, kind }: KeyCandidate, { syntax, quoting, lacksColon }: KeySite): string {
  if (syntax === "yaml") {
    const colon = kind === "map" ? ":" : ": ";
    return escapeLiteral(yamlString(name) + (lacksColon ? colon : ""), quoting);
  }
  const text = syntax === "set" ? escapeSetKey(name) : name;
  return quoting === "name" ? formatKey(text) : escapeLiteral(text, quoting);
}

export function valueInsertion(value: ValueCandidate, { syntax, quoting }: ValueSite): string {
  if (typeof value !== "string") return String(value);
  if (quoting === "name") return quoteString(value);
  return escapeLiteral(syntax === "yaml" ? yamlString(value) : value, quoting);
}

function yamlString(text: string): string {
  return /^[\w/][\w./{}-]*$/.test(text) && resolvePlain(text) === text ? text : JSON.stringify(text);
}
