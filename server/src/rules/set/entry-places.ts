import { entriesAt } from "../../helm/edit/escape-value.js";
import type { Release } from "../../helm/release.js";
import { otherBranches } from "../../helm/set/branches.js";
import { isSecretEntry, type SetEntry } from "../../helm/set/entry.js";
import { parseSetName } from "../../helm/set/name.js";
import type { EntryOutcome } from "../../helm/set/outcome.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { Problem } from "../rule.js";
import { quoted } from "../wording.js";

type Place = Pick<Problem, "at" | "via" | "holdsSecret">;

/** The `value` expression. A loop has one for all its entries, so there it is the source of this one's. */
export function atValue(release: Release, entry: SetEntry): Place {
  const site = entry.object.members.get("value")?.site;
  const isShared = entriesAt(release, site).length > 1 && entry.value.kind !== "unknown";
  return placed(entry, (isShared ? entry.value.origin : site) ?? entry.object.origin);
}

/** A part of the name where it is written, or the whole of it. */
export function atName(entry: SetEntry, start = 0, end = entry.name.length): Place {
  return placed(entry, entry.name.slice(start, end).span ?? entry.object.origin);
}

export function placed(entry: SetEntry, at: Problem["at"]): Place {
  const isSecret = isSecretEntry(entry) || (deepMarks(entry.value) & Mark.sensitive) !== 0;
  const { origin } = entry.value;
  const isOnItsLine =
    origin.file === at.file &&
    origin.file.lineRangeAt(origin.start).start === at.file.lineRangeAt(at.start).start;
  return {
    at,
    via: entry.object.origin,
    holdsSecret: isSecret && isOnItsLine && origin.node?.kind === "template",
  };
}

/** Undefined where a part of the name is unknown or malformed. */
export function pathOf({ name }: SetEntry): ValuesPath | undefined {
  const path = parseSetName(name).map((segment) =>
    segment.kind === "key" ? segment.key || undefined : segment.index,
  );
  return name.isKnown && path.every((step) => step !== undefined) ? path : undefined;
}

/** What Helm reads from a part of a name, for a message. It is hidden where the name holds a secret. */
export function quotedPart(name: Text, part: string): string {
  return hasMark(name, Mark.sensitive) ? MASK : quoted(part);
}

/** Whether the entry is only as it is because an empty default has not been replaced. */
export function restsOnPlaceholder({ name, value }: SetEntry): boolean {
  return ((name.marks | deepMarks(value)) & Mark.placeholder) !== 0;
}

/** How a failing entry ends the run. */
export function failure(entry: SetEntry, crashes = false): string {
  const outcome = crashes ? 'The provider will crash with "Plugin did not respond"' : "Apply will fail";
  return entry.certain ? outcome : `${outcome} where this entry applies`;
}

/** Checks each entry, and where its value is sound, the other branches of the conditional that gives it. */
export function* checkEntryValues(
  release: Release,
  check: (entry: SetEntry, outcome: EntryOutcome | undefined) => Iterable<Problem>,
): Generator<Problem> {
  for (const entry of release.entries) {
    const own = [...check(entry, release.outcomes.get(entry))];
    yield* own;
    if (own.length > 0) continue;
    const [problem] = [...otherBranches(release, entry)].flatMap((branch) => [...check(...branch)]);
    if (!problem) continue;
    yield {
      ...problem,
      severity: problem.severity === "error" ? "warning" : problem.severity,
      message: problem.message.replace("where this entry applies", "in one branch of the conditional"),
    };
  }
}
