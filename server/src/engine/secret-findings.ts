import { leavesOf } from "../helm/leaves.js";
import type { Release } from "../helm/release.js";
import { isSecretEntry } from "../helm/set/entry.js";
import { hasMark, Mark } from "../terraform/values/marks.js";
import type { Span } from "../text/source.js";
import { SpanIndex } from "../text/span-index.js";
import type { Finding } from "./finding.js";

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
