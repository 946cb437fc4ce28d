import { type Leaf, leavesOf } from "../../helm/leaves.js";
import { isDeclaredSensitive } from "../../helm/secrets.js";
import { inputArgument, inputSpan } from "../../helm/values/node.js";
import { secretNaming } from "../../knowledge/secret-names.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { defineRule } from "../rule.js";
import { byPlace, isInTheOpen, leafNames, placeOf, sourcesOf } from "./masking.js";
import { moveToSensitiveFix } from "./move-to-sensitive.js";

/** Functions whose result still tells their first argument. */
const RESPELLINGS =
  /^(?:base64(?:en|de)code|(?:url|json|yaml)encode|chomp|trimspace|indent|replace|tostring)$/;

const example = (kind: string, setting: string) =>
  `variable "password" {\n${setting}}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n  ${kind} = [{ name = "auth.password", value = var.password }]\n}\n`;

export const secretVariableUnmarked = defineRule({
  id: "secret-variable-unmarked",
  severity: "hint",
  docs: {
    what: "Finds variables that are not `sensitive`, and feed a key that is named like a secret.",
    why: `Each plan that creates or changes the release prints the value. Marking the variable is not enough, because the provider copies \`set\` and \`values\` into \`metadata\` without the mark. Pass it through \`set_sensitive\` as well.

This is a hint, since only the names suggest a secret.`,
    bad: example("set", "  type = string\n"),
    good: example("set_sensitive", "  type      = string\n  sensitive = true\n"),
  },

  *checkRelease(release) {
    const fed = leavesOf(release).filter((leaf) => variableFeeding(leaf) && isInTheOpen(release, leaf));
    for (const leaves of byPlace(fed, placeOf)) {
      const [leaf] = leaves;
      yield {
        at: placeOf(leaf),
        via: inputSpan(leaf.input),
        message: `Plans will print ${leafNames(leaves)}, which is named like a secret: it comes from ${variableFeeding(leaf)}, which is not sensitive, through ${inputArgument(leaf.input)}. Pass it through set_sensitive, and mark the variable.`,
        fixes: [moveToSensitiveFix(release, leaf)],
      };
    }
  },
});

/** The address of the variable without a mark that gives the leaf's secret. */
function variableFeeding(leaf: Leaf): string | undefined {
  const naming = secretNaming(leaf.label);
  if (!naming || isDeclaredSensitive(leaf.marks)) return undefined;
  const source = sourcesOf(leaf)
    .flatMap(withOriginals)
    .find((value) => value.reference?.target.mode === "variable");
  const { target, path = [] } = source?.reference ?? {};
  if (!source || !target || !isGivenText(source, leaf)) return undefined;
  // Under `tlsSecret` or `secretKey`, the variable has to be named like a secret too.
  return naming === "secret" || secretNaming([target.name, ...path]) ? target.address : undefined;
}

/** A value, and those that it only respells. */
function withOriginals(value: Value): Value[] {
  if (value.kind === "string") return value.base64Of ? [value, ...withOriginals(value.base64Of)] : [value];
  const { node } = value.origin;
  const isRespelled = value.kind === "unknown" && node?.kind === "call" && RESPELLINGS.test(node.name.text);
  const original = isRespelled ? value.inputs?.[0] : undefined;
  return original ? [value, ...withOriginals(original)] : [value];
}

/** Text that the user of the module gives. A secret in a default has a rule of its own. */
function isGivenText(value: Value, leaf: Leaf): boolean {
  if (value.kind === "unknown") return !value.type || value.type.kind === "string";
  if (hasMark(value, Mark.placeholder)) return value.kind === "string" || value.kind === "null";
  return hasMark(leaf, Mark.concealed) && /\.tfvars(?:\.json)?$/.test(value.origin.file.path);
}
