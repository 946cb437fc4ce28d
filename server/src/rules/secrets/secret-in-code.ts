import { type Leaf, leavesOf } from "../../helm/leaves.js";
import { inputSpan } from "../../helm/values/node.js";
import { isSecretText } from "../../knowledge/secret-names.js";
import type { Run } from "../../terraform/values/text.js";
import { defineRule } from "../rule.js";
import { leafName } from "./masking.js";

export const secretInCode = defineRule({
  id: "secret-in-code",
  severity: "warning",
  supersedes: ["secret-in-plan"],
  docs: {
    what: "Finds passwords, tokens and private keys that are written in the code, a values file or a default.",
    why: `Everyone who can read the repository, or its history, has the secret. Outside \`set_sensitive\`, plans print it too.

Change the secret, and then take it from a sensitive variable or point the chart at an existing Secret. Names such as \`existingSecret\` and \`passwordKey\` are not secrets, nor are stand-ins such as \`changeme\`, \`{{ … }}\` and \`$VARIABLE\`. A \`.tfvars\` file, and a file that holds nothing but the secret, are often kept out of version control, and are accepted.`,
    bad: 'values = [yamlencode({ auth = { password = "walnut-Harbor-7310" } })]',
    good: 'values = [yamlencode({ auth = { existingSecret = "app-login" } })]',
  },

  *checkValues(release) {
    for (const leaf of leavesOf(release)) {
      const { input, label, text } = leaf;
      if (!text || !isSecretText(label, contentOf(leaf))) continue;
      const runs = text.runs.filter((run) => run.text && !run.hole && !/^["']$/.test(run.text));
      if (runs.length === 0 || !runs.every((run) => isInCode(run, text.length))) continue;
      const [first] = runs;
      // Not the `${…}` that brings it: the text to remove is the literal.
      const at = runs.length === 1 ? first?.span : text.span;
      if (!at) continue;
      yield {
        at,
        via: inputSpan(input),
        holdsSecret: true,
        message: `Everyone who can read the code has the secret in ${leafName(leaf)}: it is written here. Change it, and take it from a sensitive variable or an existing Secret.`,
      };
    }
  },
});

function contentOf({ inDocument, text }: Leaf): string {
  return inDocument?.node.kind === "scalar" ? String(inDocument.node.value) : (text?.chars ?? "");
}

function isInCode({ span, quoting }: Run, length: number): boolean {
  if (!span || !quoting || /\.tfvars(?:\.json)?$/.test(span.file.path)) return false;
  return quoting !== "plain" || span.file.text.trim().length > length;
}
