import { releasesIn } from "../../helm/module.js";
import { unreadHelmCalls } from "../../helm/unread-calls.js";
import { isInside } from "../../host/paths.js";
import { staleBaselineEntry, staleEntry } from "../../rules/adoption/stale-baseline-entry.js";
import { findRule } from "../../rules/index.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import { isTerraformFile } from "../../terraform/modules/file-names.js";
import { once } from "../../text/once.js";
import type { Engine } from "../engine.js";
import { type Finding, toFinding } from "../finding.js";
import { hasUnreadValues, type Inspection, isPartial } from "../inspection.js";
import { asConfigured } from "../run-rules.js";
import type { Selection } from "../selection.js";
import { type Baseline, type BaselineKey, identityOf, type WrittenEntry } from "./file.js";
import { releaseName, subjectOf } from "./subject.js";
import { writesPath } from "./value-path.js";

export interface Review {
  readonly findings: Finding[];
  /** Those that the baseline hides. */
  readonly baselined: Finding[];
}

/** The findings that share one entry. */
export interface Group {
  readonly key: BaselineKey;
  readonly findings: Finding[];
}

/** Where a key has more findings than its entry counts, all show, since nothing tells which is the new one. */
export function applyBaseline(engine: Engine, baseline: Baseline, inspection: Inspection): Review {
  const { directory, findings } = inspection;
  const entries = baseline.entriesOf(directory);
  if (entries.length === 0) return { findings, baselined: [] };

  const groups = groupByKey(engine, baseline.moduleName(directory), findings);
  const allowed = new Map(entries.map((entry) => [identityOf(entry), entry.count]));
  const isSure = certaintyOf(engine, inspection);
  const stale: Finding[] = [];
  for (const entry of entries) {
    const found = countOf(groups.get(identityOf(entry))?.findings ?? []);
    if (found >= entry.count) continue;
    if (isSure(entry)) stale.push(...staleFinding(engine, directory, entry, found));
    // Without its chart, the same mistake shows under the rule that sees it less clearly.
    else if (inspection.doubts.some(({ rule }) => rule === entry.rule)) {
      for (const rule of findRule(entry.rule)?.supersedes ?? []) {
        const identity = identityOf({ ...entry, rule });
        allowed.set(identity, (allowed.get(identity) ?? 0) + entry.count - found);
      }
    }
  }
  const hidden = new Set(
    [...groups].flatMap(([identity, group]) =>
      countOf(group.findings) <= (allowed.get(identity) ?? 0) ? group.findings : [],
    ),
  );
  return {
    findings: [...findings.filter((finding) => !hidden.has(finding)), ...stale],
    baselined: [...hidden],
  };
}

export function groupByKey(
  { sources }: Engine,
  module: string,
  findings: readonly Finding[],
): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = { module, rule: finding.rule, ...subjectOf(finding, sources) };
    const group = groups.get(identityOf(key)) ?? { key, findings: [] };
    group.findings.push(finding);
    groups.set(identityOf(key), group);
  }
  return groups;
}

/** A mistake counts once, however many environments repeat it in their own words. */
export function countOf(findings: readonly Finding[]): number {
  const places = new Map<string, Map<string | undefined, Set<string>>>();
  for (const { at, message, environments } of findings) {
    const place = [at.file.path, at.start, at.end].join("\0");
    const messages = places.get(place) ?? new Map<string | undefined, Set<string>>();
    messages.set(environments[0], (messages.get(environments[0]) ?? new Set<string>()).add(message));
    places.set(place, messages);
  }
  return [...places.values()].reduce(
    (count, messages) => count + Math.max(...Array.from(messages.values(), ({ size }) => size)),
    0,
  );
}

/** Tells whether an inspection has every finding that a key can have. */
export function certaintyOf(engine: Engine, inspection: Inspection): (key: BaselineKey) => boolean {
  const { directory, doubts } = inspection;
  const config = engine.configFor(directory);
  const mayMissAny = once(() => isPartial(engine, inspection));
  const unread = once(() => new Set(unreadReleases(engine, directory)));
  return (key) => {
    if (!findRule(key.rule) || config.rules.get(key.rule) === "off") return false;
    if (mayMissAny() || unread().has(key.release)) return false;
    const isValuePath = key.path !== "" && !key.path.startsWith("(");
    return !doubts.some(
      ({ rule, release }) =>
        rule === key.rule &&
        // No chart finds fault with a path that is no longer written.
        (!release ||
          (releaseName(release) === key.release && (!isValuePath || writesPath(release, key.path)))),
    );
  };
}

/** The names of those whose module is not installed, or whose values are broken. */
function unreadReleases(engine: Engine, directory: string): string[] {
  const modules = engine.helmModules(directory);
  return [
    ...modules
      .flatMap(({ instance }) => unreadHelmCalls(instance))
      .map((call) => `module.${declaredName(call)}`),
    ...releasesIn(modules).filter(hasUnreadValues).map(releaseName),
  ];
}

/** Findings for the entries of modules that were below the selected folders, and are gone. */
export function entriesOfRemovedModules(engine: Engine, selection: Selection): Finding[] {
  const baselines = new Set(
    [...selection.modules, ...selection.folders].flatMap((directory) => engine.baselineFor(directory) ?? []),
  );
  return [...baselines].flatMap((baseline) =>
    baseline.entries.flatMap((entry) => {
      const directory = baseline.directoryOf(entry);
      return isRemoved(engine, selection, directory) ? staleFinding(engine, directory, entry, 0) : [];
    }),
  );
}

export function isRemoved(
  engine: Engine,
  { folders, unreadableFolders }: Selection,
  directory: string,
): boolean {
  return (
    folders.some((folder) => isInside(directory, folder)) &&
    !unreadableFolders.some(({ at }) => isInside(directory, at.file.path)) &&
    !engine.sources.fileNames(directory).some(isTerraformFile) &&
    !engine.configFor(directory).excludes(directory)
  );
}

function staleFinding(engine: Engine, directory: string, entry: WrittenEntry, found: number): Finding[] {
  const finding = toFinding(staleBaselineEntry, staleEntry(entry, found));
  return asConfigured({ ...finding, module: directory }, engine.configFor(directory));
}
