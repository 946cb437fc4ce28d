import { type Leaf, leavesOf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import { isDeclaredSensitive } from "../../helm/secrets.js";
import { formatSetName } from "../../helm/set/name.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import { inputArgument, inputSpan } from "../../helm/values/node.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { isPublicName, secretNaming } from "../../knowledge/secret-names.js";
import { isSensitiveAttribute } from "../../terraform/modules/sensitive-attributes.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { defineRule, type Problem } from "../rule.js";
import {
  byPlace,
  copiesValuesToMetadata,
  hasPublicName,
  isInTheOpen,
  isMaskable,
  leafNames,
  placeOf,
  sourceName,
  sourcesOf,
} from "./masking.js";
import { moveToSensitiveFix } from "./move-to-sensitive.js";

/** Functions whose result is marked as sensitive, and tells nothing that is. */
const REVEALS_NOTHING = /^(?:(?:base64)?sha\d+|md5|bcrypt|length|can|contains)$/;

const MAX_HINTS_PER_DOCUMENT = 3;

const VARIABLE = 'variable "password" {\n  type      = string\n  sensitive = true\n}\n\n';
const example = (kind: string) =>
  `${VARIABLE}resource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n  ${kind} = [{ name = "auth.password", value = var.password }]\n}\n`;

export const secretInPlan = defineRule({
  id: "secret-in-plan",
  severity: "warning",
  docs: {
    what: "Finds sensitive values in `set`, `set_list` and `values`, which plans print.",
    why: `The provider copies the merged values into the release's \`metadata\`, without Terraform's sensitive mark. The first plan hides the secret, and the plan of each later update prints it.

Pass it through \`set_sensitive\` or \`set_wo\`, or point the chart at an existing Secret. Hashes of a secret are accepted, and so is a release with a \`set_wo_revision\`, whose \`metadata\` holds no values. A sensitive value whose key or variable has a name such as \`username\` or \`host\`, and a document that is sensitive as a whole and shows no secret, get a hint.

\`set_sensitive\` wins over \`values\` and \`set\`. Where users of the module can replace the value today, \`--unsafe-fixes\` therefore leaves it where it is.`,
    bad: example("set"),
    good: example("set_sensitive"),
  },

  *checkRelease(release) {
    if (!copiesValuesToMetadata(release)) return;
    const sensitive = leavesOf(release).filter(({ marks }) => isDeclaredSensitive(marks));
    const reached = new Set<Leaf["input"]>();
    const printed: Leaf[] = [];
    for (const leaf of sensitive) {
      const { input } = leaf;
      // The mark on a whole document is on each of its values, and says little about any one.
      if (input.form === "document" && isSensitiveAsWhole(input) && !secretNaming(leaf.label)) continue;
      reached.add(input);
      if (isInTheOpen(release, leaf) && canReveal(leaf)) printed.push(leaf);
    }
    const secretsFirst = [...printed.filter((leaf) => !mayBePublic(leaf)), ...printed.filter(mayBePublic)];
    for (const leaves of withoutCrowds(byPlace(secretsFirst, placeOf))) yield leafProblem(release, leaves);
    for (const document of release.documents) {
      if (reached.has(document) || !document.certain || !(deepMarks(document.value) & Mark.sensitive))
        continue;
      if (document.root?.open || isSensitiveAsWhole(document)) {
        yield {
          at: document.site,
          severity: "hint",
          message:
            "Plans will print any secret in this sensitive document: the provider copies values into metadata without the mark. Pass secrets through set_sensitive.",
        };
      }
    }
  },
});

/** An object that is sensitive for one member's sake would give a hint at each of the others. */
function withoutCrowds(places: readonly [Leaf, ...Leaf[]][]): [Leaf, ...Leaf[]][] {
  const doubtful = places.filter(([leaf]) => mayBePublic(leaf));
  return places.flatMap((leaves) => {
    const crowd = doubtful.includes(leaves)
      ? doubtful.filter(([{ input }]) => input === leaves[0].input)
      : [];
    if (crowd.length <= MAX_HINTS_PER_DOCUMENT) return [leaves];
    return crowd[0] === leaves ? [[...leaves, ...crowd.slice(1).flat()]] : [];
  });
}

function leafProblem(release: Release, leaves: readonly [Leaf, ...Leaf[]]): Problem {
  const [leaf] = leaves;
  const isDoubtful = mayBePublic(leaf);
  const fix = moveToSensitiveFix(release, leaf);
  const remedy = isDoubtful
    ? `If it is no secret, say so with nonsensitive().${canBeMasked(leaf) ? " Otherwise pass it through set_sensitive." : ""}`
    : remedyFor(leaf);
  return {
    at: placeOf(leaf),
    via: inputSpan(leaf.input),
    severity: isDoubtful ? "hint" : "warning",
    message: `The plan of each update will print ${leafNames(leaves)}: the provider copies ${inputArgument(leaf.input)} into metadata without the sensitive mark. ${remedy}`,
    fixes: [isDoubtful ? { ...fix, preferred: false } : fix],
  };
}

function remedyFor(leaf: Leaf): string {
  if (canBeMasked(leaf)) return "Pass it through set_sensitive.";
  // No chart fills an annotation or a label from a Secret.
  return isMetadataMap(String(leaf.label.at(-2)))
    ? "Keep it out of annotations and labels, as set_sensitive cannot mask this key."
    : "Point the chart at an existing Secret, as set_sensitive cannot mask this key.";
}

function canBeMasked({ input, inDocument }: Leaf): boolean {
  const name = input.form === "entry" ? input.name.chars : formatSetName(inDocument?.path ?? []);
  return isMaskable(name) && inputArgument(input) !== "set_list";
}

/** Stores mark all that they hold, and an object that is sensitive for the sake of one member marks the others. */
function mayBePublic(leaf: Leaf): boolean {
  const sources = sourcesOf(leaf).filter((source) => hasMark(source, Mark.sensitive));
  if (secretNaming(leaf.label) || sources.some((source) => secretNaming(sourceName(source)) === "secret"))
    return false;
  if (isPublicName(leaf.label)) return true;
  return sources.length > 0 && sources.every((source) => hasPublicName(source) || isOtherMember(source));
}

/** A member that a caller fills from a resource keeps that reference, in place of the variable's. */
function isOtherMember({ reference }: Value): boolean {
  if (!reference || reference.path.length === 0 || reference.target.mode === "module") return false;
  const { target, path } = reference;
  return path[0] !== "result" && !secretNaming(path) && !isSensitiveAttribute(target.type, String(path[0]));
}

function isSensitiveAsWhole({ value, root }: ValuesDocument): boolean {
  return hasMark(value, Mark.sensitive) || (!!root && hasMark(root, Mark.sensitive));
}

function canReveal({ value, text, inDocument }: Leaf): boolean {
  if (inDocument?.node.kind === "scalar" && typeof inDocument.node.value === "boolean") return false;
  if (value && isHarmless(value)) return false;
  const marked = text?.runs.filter((run) => hasMark(run, Mark.sensitive)) ?? [];
  const sources = marked.map((run) => run.hole ?? run.via?.at(-1)?.value);
  return sources.length === 0 || sources.some((source) => !source || !isHarmless(source));
}

function isHarmless(value: Value): boolean {
  const { node } = value.origin;
  if (value.kind === "bool" || (value.kind === "unknown" && value.type?.kind === "bool")) return true;
  if (value.reference?.path.at(-1) === "bcrypt_hash" || node?.kind === "binary") return true;
  if (node?.kind === "call" && REVEALS_NOTHING.test(node.name.text)) return true;
  // A conditional takes the mark from its condition.
  const branches = value.alternatives ?? [];
  if (value.kind === "unknown" && node?.kind === "conditional" && branches.length > 0)
    return branches.every((branch) => branch.origin.node?.kind === "literal" || isFixedText(branch));
  const inputs = value.kind === "unknown" && node?.kind === "call" ? (value.inputs ?? []) : [];
  const marked = inputs.filter((input) => deepMarks(input) & Mark.sensitive);
  return marked.length > 0 && marked.every(isHarmless);
}

function isFixedText(value: Value): boolean {
  return value.kind === "string" && value.text.isKnown && !value.reference;
}
