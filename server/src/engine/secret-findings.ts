import { leavesOf } from "../helm/leaves.js";
import { redact, wordsOf } from "../helm/redaction.js";
import type { Release } from "../helm/release.js";
import {
  type SensitiveText,
  sensitiveTextOfInstance,
  sensitiveTextOfRelease,
} from "../helm/sensitive-text.js";
import { isSecretEntry } from "../helm/set/entry.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { hasMark, Mark } from "../terraform/values/marks.js";
import type { Edit } from "../text/edit.js";
import { oncePer } from "../text/once.js";
import type { SourceFile, Span } from "../text/source.js";
import { SpanIndex } from "../text/span-index.js";
import type { Finding, Fix } from "./finding.js";

const wordsIn = oncePer(({ text }: SourceFile) => new Set(wordsOf(text)));

/** The one guard for all rules: whatever they quote, no sensitive text stays in a message or a fix. */
export function withoutSensitiveText(finding: Finding, instance: ModuleInstance): Finding {
  const { release, message, fixes } = finding;
  const sensitive = release ? sensitiveTextOfRelease(release) : sensitiveTextOfInstance(instance);
  if (sensitive.indexes.length === 0) return finding;
  return { ...finding, message: sensitive.hide(message), fixes: discreetFixes(fixes, sensitive) };
}

/** Masks their titles, and drops those that would copy a secret into a file that does not have it. */
export function discreetFixes(fixes: readonly Fix[], { indexes, hide }: SensitiveText): Fix[] {
  const spreadsSecret = ({ file, text }: Edit): boolean =>
    redact(text, indexes, (word) => wordsIn(file).has(word)) !== text;
  return fixes.flatMap((fix) => (fix.edits.some(spreadsSecret) ? [] : { ...fix, title: hide(fix.title) }));
}

/** Flags each finding that starts on a line with a secret's text, whichever rules are on. */
export function flagSecretLines(findings: readonly Finding[], releases: readonly Release[]): Finding[] {
  const secrets = new SpanIndex(findings.length > 0 ? releases.flatMap(secretSpans) : []);
  return findings.map((finding) => {
    const { file, start } = finding.at;
    const line = file.lineRangeAt(start);
    const isShown = secrets.meets(file.span(line), (span) => span.start < line.end && line.start < span.end);
    return isShown ? { ...finding, holdsSecret: true } : finding;
  });
}

function secretSpans(release: Release): Span[] {
  return leavesOf(release).flatMap(({ input, marks, text }) => {
    const isHidden = input.form === "entry" && isSecretEntry(input);
    const runs = text?.runs.filter((run) => run.quoting && run.text) ?? [];
    // A mark on the leaf alone is from the whole, and a mark on some runs is about those.
    const isWhole = text?.isKnown && !hasMark(text, Mark.sensitive) && (isHidden || marks & Mark.sensitive);
    return runs.flatMap((run) => (isWhole || hasMark(run, Mark.sensitive) ? (run.span ?? []) : []));
  });
}
