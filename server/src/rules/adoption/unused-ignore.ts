import { type Edit, replace } from "../../text/edit.js";
import { nearest } from "../../text/nearest.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem, type Rule } from "../rule.js";
import { quoted } from "../wording.js";

/** The engine runs it, since it judges what the other rules found. */
export const unusedIgnore = defineRule({
  id: "unused-ignore",
  severity: "info",
  docs: {
    what: "Finds `tfhelm-ignore` comments that silence nothing, or that name a rule which does not exist.",
    why: `A comment that has outlived its finding hides the next mistake in that place, and one with a misspelled rule never worked.

A comment counts as unused only where that is sure. It does not while its rule is off or lacks a chart, while a module is not installed or does not parse, or under \`--env\` and \`--var-file\`. In a values file, which any module can read, only unknown rules are reported.`,
    bad: `# tfhelm-ignore: set-value-comma
set = [{ name = "replicaCount", value = "2" }]`,
    good: `set = [{ name = "replicaCount", value = "2" }]`,
    silencing: "To keep a comment as it is, add `unused-ignore` to its rules.",
  },
});

// Whether a comment is worth keeping is its author's choice, so neither fix is preferred.

export function unusedRule(at: Span, removal: Edit | undefined): Problem {
  const rule = textOf(at);
  return {
    at,
    message: `This comment would hide a later mistake: ${rule} finds nothing here now. Stop ignoring it.`,
    fixes: [{ title: `Stop ignoring ${rule}`, safe: true, preferred: false, edits: removal && [removal] }],
  };
}

export function unknownRule(at: Span, rules: readonly Rule[]): Problem {
  const meant = nearest(
    textOf(at),
    rules.map(({ id }) => id),
  );
  const remedy = meant ? `Did you mean "${meant}"?` : 'See "tfhelm rules" for the list.';
  return {
    at,
    message: `This silences nothing: there is no rule ${quoted(textOf(at))}. ${remedy}`,
    fixes: meant
      ? [{ title: `Change to ${meant}`, safe: true, preferred: false, edits: [replace(at, meant)] }]
      : [],
  };
}
