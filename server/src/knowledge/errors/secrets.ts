import { CHECK_CODE, type Signature } from "./signature.js";

/** No failure, but output that shows what it should not. */
export const LEAKED_SECRETS: readonly Signature[] = [
  {
    id: "secret-in-metadata",
    title: "The plan prints what looks like a secret",
    match: [
      /[~-] metadata = .{0,3000}?\b\w{0,30}(?:[Pp]assword|[Tt]oken|[Ss]ecret|[Aa]piKey)\\?"? ?[=:] ?\\?"(?!\(sensitive)[^"\\]/,
    ],
    symptom: true,
    cause:
      "Plans print a release's values under `metadata`, even those from sensitive variables. Only `set_sensitive` entries are masked, and only when their name has no escaped dot or list index.",
    fix: "Pass the secret with `set_sensitive` or `set_wo`, or refer to an existing Kubernetes Secret. Replace the secret that was printed.",
    confirm: CHECK_CODE,
    rules: ["set-sensitive-unmasked", "secret-in-plan", "secret-in-code"],
  },
];
