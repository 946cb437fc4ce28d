import { errorMessage } from "../../text/errors.js";
import { confirmSyntaxErrors, withChartData } from "../check-paths.js";
import type { Engine } from "../engine.js";
import type { Finding } from "../finding.js";
import type { Inspection } from "../inspection.js";
import { readRequired } from "../required-file.js";
import type { Selection } from "../selection.js";
import { withUnusedIgnores } from "../unused-ignores.js";
import { UserError } from "../user-error.js";
import { certaintyOf, countOf, groupByKey, isRemoved } from "./apply.js";
import { Baseline, type BaselineEntry, identityOf, parseBaseline, printBaseline } from "./file.js";

/**
 * Records the selected findings, and gives the number of entries in the file. An entry that is there already
 * goes only when its findings are surely gone, so a run on part of a tree keeps the rest.
 */
export async function writeBaseline(engine: Engine, selection: Selection, file: string): Promise<number> {
  const baseline = readExisting(engine, file);
  const entries = new Map<string, BaselineEntry>(
    baseline.entries
      .filter((entry) => !isRemoved(engine, selection, baseline.directoryOf(entry)))
      .map((entry) => [identityOf(entry), entry]),
  );
  const { options } = engine;
  const isSelected = (finding: Finding, module: string): boolean =>
    selection.includes(finding, module) &&
    finding.environments.every((name) => name === (options.environment ?? name));

  // The other environments tell which of the old entries are still theirs.
  engine.configure({ ...options, environment: undefined });
  try {
    for (const inspection of await inspectFully(engine, selection)) {
      for (const entry of renewed(engine, baseline, inspection, isSelected))
        entries.set(identityOf(entry), entry);
    }
  } finally {
    engine.configure(options);
  }

  const kept = [...entries.values()].filter(({ count }) => count > 0);
  try {
    await engine.host.files.write(file, printBaseline(kept));
  } catch (error) {
    throw new UserError(`Cannot write the baseline ${file}: ${errorMessage(error)}.`);
  }
  engine.changedOnDisk(file);
  return kept.length;
}

/** A file that is no baseline is an error, so that a slip on the command line overwrites nothing. */
function readExisting({ sources }: Engine, file: string): Baseline {
  const source =
    sources.read(file).status === "missing" ? undefined : readRequired(sources, file, "baseline");
  return source?.text.trim() ? parseBaseline(source) : new Baseline(sources.realPath(file), []);
}

async function inspectFully(engine: Engine, selection: Selection): Promise<Inspection[]> {
  const inspections = await withChartData(engine, () =>
    selection.modules.map((module, done) => {
      selection.onProgress?.(done, module);
      return withUnusedIgnores(engine, engine.inspect(module));
    }),
  );
  const confirmed = new Set(
    await confirmSyntaxErrors(
      engine,
      inspections.flatMap(({ findings }) => findings),
    ),
  );
  return inspections.map((each) => ({
    ...each,
    findings: each.findings.filter((finding) => confirmed.has(finding)),
  }));
}

/** One module's old and new entries. Those that are to go have a count of 0. */
function renewed(
  engine: Engine,
  baseline: Baseline,
  inspection: Inspection,
  isSelected: (finding: Finding, module: string) => boolean,
): BaselineEntry[] {
  const { directory } = inspection;
  const old = new Map(baseline.entriesOf(directory).map((entry) => [identityOf(entry), entry]));
  const groups = groupByKey(engine, baseline.moduleName(directory), inspection.findings);
  for (const [identity, key] of old) if (!groups.has(identity)) groups.set(identity, { key, findings: [] });
  const isSure = certaintyOf(engine, inspection);
  return Array.from(groups, ([identity, { key, findings }]) => {
    const before = old.get(identity)?.count ?? 0;
    const selected = countOf(findings.filter((finding) => isSelected(finding, directory)));
    const count = selected + Math.min(countOf(findings) - selected, before);
    return { ...key, count: count < before && !isSure(key) ? before : count };
  });
}
