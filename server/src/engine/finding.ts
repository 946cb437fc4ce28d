import type { Release } from "../helm/release.js";
import type { Problem, ProposedFix, Rule, Severity } from "../rules/rule.js";
import type { Edit } from "../text/edit.js";
import type { Span } from "../text/source.js";

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly at: Span;
  readonly fixes: readonly Fix[];
  /** Where the faulty text enters the release, and the release's header. */
  readonly context: readonly Span[];
  readonly holdsSecret: boolean;
  /** The release whose check gave it. */
  readonly release?: Release | undefined;
  /** The folder whose check gave it. */
  readonly module?: string | undefined;
  /** The module instances that have it. None for a finding about a file. */
  readonly instances: readonly InstanceIdentity[];
  readonly environments: readonly string[];
  /** Fixes that are not offered, because they are not right for all that share the text. */
  readonly withheld?: readonly { readonly title: string; readonly reason: string }[] | undefined;
}

/** Stays the same when an edit makes the instance anew. */
export interface InstanceIdentity {
  readonly key: string;
  /** The folder of its root module. */
  readonly root: string;
}

export interface Fix {
  readonly title: string;
  readonly safe: boolean;
  readonly preferred: boolean;
  /** It activates an ignored value, and `withTriedFixes` has not tried it yet. */
  readonly activates?: boolean | undefined;
  /** Pass them through `Engine.finish` before applying them. */
  readonly edits: readonly Edit[];
}

export function toFinding(rule: Rule, problem: Problem, release?: Release): Finding {
  return {
    rule: rule.id,
    severity: problem.severity ?? rule.severity,
    message: problem.message,
    at: problem.at,
    fixes: toFixes(problem.fixes ?? []),
    context: [problem.via, release?.header].filter((span) => span !== undefined),
    release,
    holdsSecret: problem.holdsSecret ?? false,
    instances: [],
    environments: [],
  };
}

export function toFixes(proposed: readonly ProposedFix[]): Fix[] {
  const possible = proposed.flatMap(({ edits, ...fix }) => (edits?.length ? [{ ...fix, edits }] : []));
  return possible.map((fix) => ({ ...fix, preferred: fix.preferred ?? possible.length === 1 }));
}

/** Equal for the same mistake as several instances see it, each in its own words. */
export function placeOf({ rule, at }: Finding): string {
  return [rule, at.file.path, at.start].join("\0");
}

/** Instances and callers repeat a finding. Equal ones are merged, and they come in file order. */
export function distinctFindings(findings: readonly Finding[]): Finding[] {
  const distinct = new Map<string, Finding>();
  for (const finding of findings) {
    const { rule, at, message } = finding;
    const key = [rule, at.file.path, at.start, at.end, message].join("\0");
    const first = distinct.get(key);
    distinct.set(key, first ? merged(first, finding) : finding);
  }
  return [...distinct.values()].sort(byPlace);
}

function merged(first: Finding, other: Finding): Finding {
  return {
    ...first,
    instances: [...new Map([...first.instances, ...other.instances].map((it) => [it.key, it])).values()],
    environments: [...new Set([...first.environments, ...other.environments])].sort(),
  };
}

function byPlace({ at: a }: Finding, { at: b }: Finding): number {
  if (a.file.path === b.file.path) return a.start - b.start;
  return a.file.path < b.file.path ? -1 : 1;
}
