import path from "node:path";
import type { HelmModule } from "../helm/module.js";
import { syntaxError } from "../rules/terraform/syntax-error.js";
import { notChecked, unreadableFile } from "../rules/terraform/unreadable-file.js";
import { isHcl } from "../terraform/modules/file-names.js";
import { entriesOfRemovedModules, type Review } from "./baseline/apply.js";
import { discoverModules } from "./discovery.js";
import type { Engine } from "./engine.js";
import { distinctFindings, type Finding, toFinding } from "./finding.js";
import { withTriedFixes } from "./fixes/trial.js";
import { noSuchEnvironment } from "./instances.js";
import { UserError } from "./user-error.js";

/** The modules that some paths name, and which of their findings were asked for. */
export interface Selection {
  readonly modules: readonly string[];
  /** The real paths of the folders that were named. */
  readonly folders: readonly string[];
  readonly unreadableFolders: readonly Finding[];
  /** Called before each module is checked. */
  readonly onProgress?: (done: number, module: string) => void;
  includes(finding: Pick<Finding, "at" | "context">, module: string): boolean;
}

/** A folder selects each module below it. A file selects what is in it, or what its releases take in. */
export function select(engine: Engine, paths: readonly string[]): Selection {
  const { files } = engine.host;
  const wholeModules = new Set<string>();
  const folders: string[] = [];
  const ignoredFiles = new Set<string>();
  const namedFiles = new Map<string, string>();
  const unreadableFolders: Finding[] = [];
  for (const given of paths) {
    const kind = files.stat(given)?.kind;
    if (!kind) throw new UserError(`There is no file or folder ${given}.`);
    if (kind !== "directory") {
      namedFiles.set(files.realPath(given), files.realPath(path.dirname(given)));
      continue;
    }
    folders.push(files.realPath(given));
    const found = discoverModules(files, given);
    for (const module of found.modules) wholeModules.add(module);
    for (const file of found.ignoredFiles) ignoredFiles.add(file);
    for (const folder of found.unreadable)
      unreadableFolders.push(toFinding(unreadableFile, notChecked(folder)));
  }
  const modules = [...new Set([...wholeModules, ...namedFiles.values()])].filter(
    (module) => !engine.configFor(module).excludes(module),
  );
  requireEnvironment(engine, modules);
  return {
    modules,
    folders,
    unreadableFolders,
    includes: ({ at, context }, module) =>
      [at, ...context].some(({ file }) => namedFiles.has(file.path)) ||
      (wholeModules.has(module) && !ignoredFiles.has(at.file.path)),
  };
}

/** A mistyped name would otherwise select nothing, and pass. */
function requireEnvironment(
  { options: { environment }, instances }: Engine,
  modules: readonly string[],
): void {
  if (environment === undefined) return;
  const known = [...new Set(modules.flatMap((module) => instances.environmentNames(module)))].sort();
  if (!known.includes(environment)) throw noSuchEnvironment(environment, known);
}

/** The findings from the chart data at hand. */
export function checkNow(engine: Engine, selection: Selection): Finding[] {
  return reviewNow(engine, selection).findings;
}

/** The findings once all chart data has arrived, HashiCorp's parser has judged the syntax, and fixes are tried. */
export async function checkFully(engine: Engine, selection: Selection): Promise<Finding[]> {
  return (await reviewFully(engine, selection)).findings;
}

/** As `checkFully`, with what the baseline hides. */
export async function reviewFully(engine: Engine, selection: Selection): Promise<Review> {
  const { findings, baselined } = await reviewWithChartData(engine, selection);
  return { findings: withTriedFixes(engine, await confirmSyntaxErrors(engine, findings)), baselined };
}

/** A module is reviewed again only if it asked for chart data that was still loading. */
async function reviewWithChartData(engine: Engine, selection: Selection): Promise<Review> {
  await loadChartsOnDisk(engine, selection);
  const final = new Map<string, Review>();
  return withChartData(engine, () =>
    reviewNow(engine, selection, (module) => {
      const before = engine.charts.provisionalAnswers;
      const review = final.get(module) ?? engine.review(module);
      if (engine.charts.provisionalAnswers === before) final.set(module, review);
      return review;
    }),
  );
}

/** Whether to use the network is left to the rules, which ask only for what they need. */
async function loadChartsOnDisk(engine: Engine, selection: Selection): Promise<void> {
  for (const [done, module] of selection.modules.entries()) {
    selection.onProgress?.(done, module);
    for (const { chart } of helmModulesIfAble(engine, module).flatMap(({ releases }) => releases)) {
      const request = chart.request();
      if (!request || (request.policy.network && request.source.kind !== "local")) continue;
      chart.load();
      chart.versions();
    }
  }
  await engine.charts.settled();
}

function reviewNow(
  engine: Engine,
  selection: Selection,
  review = (module: string) => engine.review(module),
): Review {
  const reviews = selection.modules.map((module, done) => {
    selection.onProgress?.(done, module);
    const reviewed = engine.faults.attempt(`Checking ${module}`, () => review(module));
    return { module, findings: [], baselined: [], ...reviewed };
  });
  const selected = (part: keyof Review): Finding[] =>
    reviews.flatMap((review) => review[part].filter((finding) => selection.includes(finding, review.module)));
  const others = [...selection.unreadableFolders, ...entriesOfRemovedModules(engine, selection)];
  return {
    findings: distinctFindings([...selected("findings"), ...others]),
    baselined: distinctFindings(selected("baselined")),
  };
}

/** None if the module's evaluation fails, which must not cost the other modules. */
export function helmModulesIfAble(engine: Engine, module: string): HelmModule[] {
  return engine.faults.attempt(`Checking ${module}`, () => engine.helmModules(module)) ?? [];
}

/** Computes something again for as long as doing so brings in more chart data. */
export async function withChartData<T>(engine: Engine, compute: () => T): Promise<T> {
  for (;;) {
    const before = engine.chartArrivals;
    const result = compute();
    await engine.charts.settled();
    if (engine.chartArrivals === before) return result;
  }
}

/** Drops the syntax errors of files that Terraform's own parser accepts. */
export async function confirmSyntaxErrors(engine: Engine, findings: readonly Finding[]): Promise<Finding[]> {
  const isSyntaxError = (finding: Finding): boolean => finding.rule === syntaxError.id;
  const doubted = new Set(findings.filter(isSyntaxError).map(({ at }) => at.file));
  const accepted = new Set<unknown>();
  for (const file of doubted) {
    const hitLimit = engine.sources.parse(file).errors.some(({ code }) => code === "limit");
    if (isHcl(file) && !hitLimit && (await engine.host.checkHcl(file.text)).status === "valid")
      accepted.add(file);
  }
  return findings.filter((finding) => !isSyntaxError(finding) || !accepted.has(finding.at.file));
}
