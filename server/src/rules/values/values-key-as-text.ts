import { walk } from "../../helm/values/tree.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { checkDocuments, quotedPath } from "./documents.js";

/** Only the usual keys, since `nginx:1.27` and `max_connections = 100` are text. */
const USUAL_KEY =
  /^(enabled|create|name|type|tag|repository|pullPolicy|replicas|replicaCount|size|storageClass|className|host|port|cpu|memory)(:(?=[^\s:])| *= *)/;

export const valuesKeyAsText = defineRule({
  id: "values-key-as-text",
  severity: "warning",
  supersedes: ["chart-value-shape", "chart-value-schema"],
  docs: {
    what: "Finds YAML lines that are meant as keys, and are read as the text of the key above.",
    why: "A key ends with a colon and a space. `tag:v2` and `tag = v2` are ordinary text, so the YAML parses, and the chart gets a string in place of a map. Only keys that most charts have are reported.",
    bad: "values = [<<-YAML\n  image:\n    tag:v2\nYAML\n]",
    good: "values = [<<-YAML\n  image:\n    tag: v2\nYAML\n]",
  },

  checkValues: (release) =>
    checkDocuments(release, function* ({ root }) {
      for (const { path, node, key } of root ? walk(root) : []) {
        const text =
          node.kind === "scalar" || (node.kind === "unknown" && !node.from) ? node.text : undefined;
        const [written, name] = (key && text && USUAL_KEY.exec(text.chars)) ?? [];
        if (!text || !written || !name) continue;
        const at = text.slice(0, written.trimEnd().length).span;
        if (!at || at.file.positionAt(at.start).character !== at.file.indentAt(at.start).length) continue;
        const edits = text.chars.includes("\n")
          ? undefined
          : rewriteText(text, name.length, written.length, ": ");
        yield {
          at,
          message: `${quotedPath(path, node.input)} gets text, not a map with the key ${quoted(name)}: in YAML a key ends with a colon and a space. Write "${name}: ".`,
          fixes: [{ title: "Make it a key", safe: false, edits }],
        };
      }
    }),
});
