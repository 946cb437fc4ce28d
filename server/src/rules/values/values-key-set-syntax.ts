import { formatKey } from "../../hcl/edit/quote.js";
import type { Release } from "../../helm/release.js";
import { sourceTextOf } from "../../helm/secrets.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { inputSpan, type ValuesNode, type ValuesPath } from "../../helm/values/node.js";
import { writtenValues } from "../../helm/values/written.js";
import { FILE_EXTENSIONS, TOP_LEVEL_DOMAINS } from "../../knowledge/dotted-keys.js";
import { rewriteText, wrapExpression } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import { allOrNone } from "../../text/collections.js";
import { type Edit, withoutRepeats } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import { quotedPath, yamlTextOf } from "./documents.js";

const ESCAPED_KEY = /^[\w/-]+(\\*\.[\w/-]+)+$/;
/** Plain words, unlike those of a regular expression or an LDAP name, where the escape can be meant. */
const ESCAPED_ITEMS = new RegExp(String.raw`^["']?[\w./:${HOLE}-]+(\\+,[\w./:${HOLE}-]+)+["']?$`);
const SET_PATH = /^[A-Za-z][\w-]*(\[\d+\])?(\.[\w/-]+(\[\d+\])?)+$/;
const USUAL_SECTION =
  /^(global|image|controller|service|serviceAccount|ingress|persistence|resources|rbac|autoscaling)\b/;
const USUAL_SETTING = /\.(enabled|create|replicas|replicaCount|image\.\w+|service\.type)$|\[\d+\]/;

export const valuesKeySetSyntax = defineRule({
  id: "values-key-set-syntax",
  severity: "warning",
  supersedes: ["chart-key-unread", "chart-value-schema"],
  docs: {
    what: "Finds keys and commas in `values` that are written as for `set`.",
    why: `In \`values\` a key is taken as it stands. A backslash stays part of it, as it does before a comma in a value, and \`image.tag\` is one key with a dot, which no chart reads.

Some charts do have dotted keys, such as \`grafana.ini\`. So a path is reported only at the top level, and only when it names a usual section or setting, or a map that the release also sets.`,
    bad: 'values = [yamlencode({ "image.tag" = "v2" })]',
    good: 'values = [yamlencode({ image = { tag = "v2" } })]',
  },

  *checkValues(release) {
    for (const { path, node, key } of writtenValues(release)) {
      yield* escapedCommas(path, node);
      const name = path.at(-1);
      if (node.input.form !== "document" || typeof name !== "string" || !key?.span) continue;
      if (hasMark(key, Mark.sensitive)) continue;
      const place = { at: key.span, via: node.input.site };
      if (path.length === 1 && isSetPath(release, name)) {
        yield {
          ...place,
          message: `${quoted(name)} is never set: in values it is one key with dots, not a path. Nest the keys.`,
          fixes: [
            {
              title: "Nest the keys",
              safe: false,
              activates: true,
              edits: nest(node.input, name, key, node),
            },
          ],
        };
      } else if (name.includes("\\.") && ESCAPED_KEY.test(name)) {
        yield {
          ...place,
          message: `${quoted(name.replaceAll("\\", ""))} is never set: in values a backslash stays part of the key. Only set names need escapes, so remove them.`,
          fixes: [{ title: "Remove the backslashes", safe: false, activates: true, edits: unescape(key) }],
        };
      }
    }
  },
});

function* escapedCommas(path: ValuesPath, node: ValuesNode): Generator<Problem> {
  const text = node.input.form === "document" ? sourceTextOf(node) : undefined;
  if (!text || hasMark(node, Mark.sensitive) || !ESCAPED_ITEMS.test(text.chars)) return;
  // A local can feed a `set` entry too, which needs the escapes.
  const edits = unescape(text);
  const isOwn = edits?.every((edit) => encloses(inputSpan(node.input), edit));
  yield {
    at: node.span,
    via: inputSpan(node.input),
    message: `${quotedPath(path, node.input)} keeps the backslash before each comma: only set values need that escape. Remove it.`,
    fixes: [{ title: "Remove the backslashes", safe: false, edits: isOwn ? edits : undefined }],
  };
}

function isSetPath({ values }: Release, name: string): boolean {
  const [head = "", second = ""] = name.split(".");
  if (!SET_PATH.test(name) || FILE_EXTENSIONS.has(name.slice(name.lastIndexOf(".") + 1))) return false;
  if (TOP_LEVEL_DOMAINS.has(second.replace(/\/.*/, ""))) return false;
  return (
    USUAL_SECTION.test(name) || USUAL_SETTING.test(name) || values.members.get(head)?.node.kind === "map"
  );
}

function unescape(key: Text): Edit[] | undefined {
  const edits = [...key.chars.matchAll(/\\+/g)].map(({ index, 0: found }) =>
    rewriteText(key, index, index + found.length, ""),
  );
  return withoutRepeats(allOrNone(edits));
}

/** Only for a plain path whose first key the document does not have yet. */
function nest(document: ValuesDocument, name: string, key: Text, node: ValuesNode): Edit[] | undefined {
  const [head = "", ...rest] = name.split(".");
  const siblings = [...(document.root?.members.keys() ?? [])].filter((other) => other.split(".")[0] === head);
  const mayHoldDottedKey =
    /[[/]|annotations|labels|selector/i.test(name) || rest.some((it) => FILE_EXTENSIONS.has(it));
  if (siblings.length > 1 || mayHoldDottedKey || key.runs.some(({ via }) => via?.length)) return undefined;

  const text = yamlTextOf(document);
  if (text) {
    const isOneLine = node.kind === "scalar" && !node.text?.chars.includes("\n");
    const nested = [head, ...rest].map((step, depth) => "  ".repeat(depth) + step).join(":\n");
    const isAtMargin = `\n${text.chars}`.includes(`\n${key.chars}:`);
    return isOneLine && isAtMargin ? rewriteText(key, 0, key.length, nested) : undefined;
  }
  const encoded = document.value.kind === "string" ? document.value.encodes : undefined;
  const site = encoded?.kind === "map" ? encoded.members.get(name)?.site : undefined;
  const shorten = rewriteText(key, head.length, key.length, "");
  const isBesideKey =
    site &&
    site.file === key.span?.file &&
    /^"\s*[=:]\s*$/.test(site.file.text.slice(key.span.end, site.start));
  const opening = rest.map((step) => `{ ${formatKey(step)} = `).join("");
  const wrap = isBesideKey ? wrapExpression(site, opening, " }".repeat(rest.length)) : undefined;
  return shorten && wrap && [...shorten, ...wrap];
}
