import type { Finding } from "../../engine/finding.js";
import type { Release } from "../../helm/release.js";
import { isAtLeast } from "../../rules/rule.js";
import { encloses, type Span, textOf } from "../../text/source.js";

export interface RelatedFindings {
  /** Those that can cause the error, the likeliest first. */
  readonly fitting: readonly Finding[];
  /** The release's other errors and warnings. */
  readonly others: readonly Finding[];
}

/** Of a release's own findings and those of its module as a whole, such as the provider's. */
export function findingsOfRelease(
  all: readonly Finding[],
  release: Release,
  rules: readonly string[],
): RelatedFindings {
  const { file, block } = release.resource.declaration;
  const isOwn = ({ at, context }: Finding) =>
    [at, ...context].some((span) => encloses(file.span(block), span));
  const fitting = byFit(
    all.filter((finding) => isOwn(finding) || !isOfSomeRelease(finding)),
    rules,
  );
  return {
    fitting,
    others: all.filter((finding) => isOwn(finding) && isLoud(finding) && !fitting.includes(finding)),
  };
}

/** For an error outside any release. With a line, only its file counts, and the line itself leads. */
export function findingsAt(
  all: readonly Finding[],
  line: Span | undefined,
  rules: readonly string[],
): RelatedFindings {
  if (!line) return { fitting: byFit(all.filter(isLoud), rules), others: [] };
  const inFile = byFit(
    all.filter(({ at }) => at.file === line.file),
    rules,
  );
  const onLine = inFile.filter(({ at }) => at.start <= line.end && line.start <= at.end);
  return { fitting: onLine.length > 0 ? onLine : inFile, others: [] };
}

function byFit(findings: readonly Finding[], rules: readonly string[]): Finding[] {
  return findings
    .filter(({ rule }) => rules.includes(rule))
    .sort((a, b) => Number(isLoud(b)) - Number(isLoud(a)) || rules.indexOf(a.rule) - rules.indexOf(b.rule));
}

function isOfSomeRelease({ context }: Finding): boolean {
  return context.some((span) => /^(?:resource|data)\s+"?helm_/.test(textOf(span)));
}

function isLoud({ severity }: Finding): boolean {
  return isAtLeast(severity, "warning");
}
