import { type Leaf, leavesOf } from "../../helm/leaves.js";
import { inputSpan } from "../../helm/values/node.js";
import { formatPath } from "../../helm/values/tree.js";
import { isOtherText, isSecretText, isTooShortFor } from "../../knowledge/secret-names.js";
import { toText } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Run } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";
import { encloses, type Span } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { byPlace, leafNames, sourcesOf } from "./masking.js";
import { isUnused } from "./unused-secret.js";

/** Such as `admin` or `prom-operator`, which come with the values file of a chart. */
const STOCK_PASSWORD = /^[a-z]{1,12}(?:[-_][a-z]{1,12})?$/;

export const secretInCode = defineRule({
  id: "secret-in-code",
  severity: "warning",
  supersedes: ["secret-in-plan"],
  docs: {
    what: "Finds passwords, tokens and private keys that are written in the code, a values file or a default.",
    why: `Everyone who can read the repository, or its history, has the secret. Outside \`set_sensitive\`, plans print it too.

Change the secret, and then take it from a sensitive variable or point the chart at an existing Secret. Names such as \`existingSecret\` and \`passwordKey\` are not secrets, nor are stand-ins such as \`changeme\`, \`{{ … }}\` and \`$VARIABLE\`. A \`.tfvars\` file, and a file that holds nothing but the secret, are often kept out of version control, and are accepted. So is a plain word in a section that is switched off, names an existing Secret or is overridden. A default that is too short for the AWS key that it feeds is \`info\`.`,
    bad: 'values = [yamlencode({ auth = { password = "walnut-Harbor-7310" } })]',
    good: 'values = [yamlencode({ auth = { existingSecret = "app-login" } })]',
  },

  *checkValues(release) {
    const secrets = leavesOf(release)
      .flatMap((leaf) => writtenSecret(leaf) ?? [])
      .filter(({ leaf, chars }) => !(STOCK_PASSWORD.test(chars) && isUnused(release, leaf)));
    for (const [{ leaf, at, chars }, ...others] of byPlace(secrets, (secret) => secret.at)) {
      // A default is named after its variable, so that it has one finding however many releases read it.
      const variable = variableWithDefault(leaf, at);
      const name = variable ?? leafNames([leaf, ...others.map((other) => other.leaf)]);
      const isDoubtful = !!variable && others.length === 0 && isTooShortFor([variable, ...leaf.label], chars);
      yield {
        at,
        via: inputSpan(leaf.input),
        holdsSecret: true,
        severity: isDoubtful ? "info" : "warning",
        message: isDoubtful
          ? `Everyone who can read the code has the default of ${name}, which is too short for a key from AWS. If another store accepts it, change it. Otherwise remove it.`
          : `Everyone who can read the code has the secret in ${name}: it is written here. Change it, and take it from a sensitive variable or an existing Secret.`,
      };
    }
  },
});

function writtenSecret(leaf: Leaf): { leaf: Leaf; at: Span; chars: string } | undefined {
  const original = beforeBase64(leaf);
  const text = original ? toText(original) : leaf.text;
  const chars = original ? (text?.chars ?? "") : contentOf(leaf);
  if (!text || !isSecretText(leaf.label, chars) || isOtherText(chars)) return undefined;
  const runs = text.runs.filter((run) => run.text && !run.hole && !/^["']$/.test(run.text));
  if (runs.length === 0 || !runs.every((run) => isInCode(run, text.length))) return undefined;
  // Not the `${…}` that brings it: the text to remove is the literal.
  const at = runs.length === 1 ? runs[0]?.span : text.span;
  return at && { leaf, at, chars };
}

/** The argument of the `base64encode` that gives all of the leaf. */
function beforeBase64(leaf: Leaf): Value | undefined {
  for (const source of sourcesOf(leaf)) {
    if (source.kind === "string" && source.base64Of && source.text.chars === contentOf(leaf))
      return source.base64Of;
  }
  return undefined;
}

function variableWithDefault(leaf: Leaf, at: Span): string | undefined {
  // The key says more than a variable that holds a whole document.
  const source =
    beforeBase64(leaf) ?? sourcesOf(leaf).find((value) => knownString(value) === contentOf(leaf));
  if (!source?.reference || !hasMark(source, Mark.assumed) || !encloses(source.origin, at)) return undefined;
  const { target, path } = source.reference;
  return target.mode === "variable" ? formatPath(["var", target.name, ...path]) : undefined;
}

function contentOf({ inDocument, text }: Leaf): string {
  return inDocument?.node.kind === "scalar" ? String(inDocument.node.value) : (text?.chars ?? "");
}

function isInCode({ span, quoting }: Run, length: number): boolean {
  if (!span || !quoting || /\.tfvars(?:\.json)?$/.test(span.file.path)) return false;
  return quoting !== "plain" || span.file.text.trim().length > length;
}
