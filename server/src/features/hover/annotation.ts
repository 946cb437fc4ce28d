import type { Release } from "../../helm/release.js";
import { intendedKeys } from "../../helm/set/intended-keys.js";
import { joinWords, splitIntoWords } from "../../helm/set/words.js";
import { walk } from "../../helm/values/tree.js";
import { type Annotation, findAnnotation } from "../../knowledge/annotations.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { inlineCode, plainText } from "../../text/markdown.js";
import type { Span } from "../../text/source.js";
import { type Cursor, isOn } from "../cursor.js";
import type { Section } from "./section.js";

const VALUE_FORMS: Readonly<Record<string, string>> = {
  string: "any text",
  bool: '`"true"` or `"false"`',
  int: "a whole number, as a string",
  ip: "an IP address",
  list: "one string, with commas between the items",
  map: "one string of the form `key=value,key=value`",
  json: "JSON, as a string",
  duration: "a duration",
};

const ALSO_NEEDS: Readonly<Record<string, string>> = {
  "service.beta.kubernetes.io/azure-load-balancer-resource-group":
    "The cluster's own identity, not the kubelet's, also needs the **Network Contributor** role on that group. Without it the Service gets no address and apply times out.",
};

/** On a well-known annotation or label, in a `set` name or in `values`. */
export function annotationHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  for (const release of releases) {
    for (const { key, at } of keysOf(release)) {
      const annotation = findAnnotation(key);
      if (annotation && isOn(cursor, at)) return { at, markdown: describeAnnotation(annotation) };
    }
  }
  return undefined;
}

/** Those of `set` names as they are meant, since a badly escaped key is where help is wanted. */
function* keysOf({ entries, documents, chart }: Release): Generator<{ key: string; at: Span | undefined }> {
  for (const { name, object } of entries) {
    if (hasMark(name, Mark.sensitive)) continue;
    const words = splitIntoWords(name.chars);
    const site = object.members.get("name")?.site;
    for (const { first, last } of intendedKeys(words, chart.name)) {
      yield { key: joinWords(words, first, last), at: site?.node?.kind === "template" ? site : name.span };
    }
  }
  for (const { root } of documents) {
    for (const { path, key } of root ? walk(root) : []) {
      if (key?.chars.includes("/") && !hasMark(key, Mark.sensitive))
        yield { key: String(path.at(-1)), at: key.span };
    }
  }
}

export function describeAnnotation({
  key,
  owner,
  on,
  value,
  summary,
  allowed,
  deprecated,
  docs,
}: Annotation): string {
  const takes = allowed ? `one of ${allowed.map(inlineCode).join(", ")}` : VALUE_FORMS[value];
  return [
    `${inlineCode(key)} (${plainText(owner)}, on ${on.join(", ")})`,
    plainText(summary),
    takes && `Takes ${takes}.`,
    ALSO_NEEDS[key],
    deprecated && `**Deprecated.** ${deprecated === true ? "" : plainText(deprecated)}`,
    docs && `[Documentation](${docs})`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
