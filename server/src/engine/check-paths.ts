import type { HelmModule } from "../helm/module.js";
import { syntaxError } from "../rules/terraform/syntax-error.js";
import { isHcl } from "../terraform/modules/file-names.js";
import { entriesOfRemovedModules, type Review } from "./baseline/apply.js";
import type { Engine } from "./engine.js";
import { distinctFindings, type Finding } from "./finding.js";
import { withTriedFixes } from "./fixes/trial.js";
import type { Selection } from "./selection.js";

/** A file with more is surely broken, and HashiCorp's parser would take many seconds to list them. */
const MAX_ERRORS_TO_CONFIRM = 1000;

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
    const { errors } = engine.sources.parse(file);
    const isSure = errors.length > MAX_ERRORS_TO_CONFIRM || errors.some(({ code }) => code === "limit");
    if (isHcl(file) && !isSure && (await engine.host.checkHcl(file.text)).status === "valid")
      accepted.add(file);
  }
  return findings.filter((finding) => !isSyntaxError(finding) || !accepted.has(finding.at.file));
}
