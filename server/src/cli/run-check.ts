import { writeBaseline } from "../engine/baseline/write.js";
import { reviewFully } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import type { Finding } from "../engine/finding.js";
import { select, type Selection } from "../engine/selection.js";
import { UserError } from "../engine/user-error.js";
import { unreadModules } from "../features/unread-modules.js";
import { isAtLeast } from "../rules/rule.js";
import { counted } from "../text/phrases.js";
import { coverageOf, coverageStatus } from "./chart-coverage.js";
import type { CheckOptions } from "./commands/check.js";
import { ExitStatus } from "./exit-status.js";
import { applyFixes, chooseFixes } from "./fixes.js";
import { displayPath, outputColors, print, printError } from "./output.js";
import { withProgress } from "./progress.js";
import { jsonReport } from "./report/json.js";
import { secretLinesAround } from "./report/secret-lines.js";
import type { Outcome } from "./report/text.js";
import { withEngine } from "./with-engine.js";
import { fromWorkingDirectory } from "./working-directory.js";

/** Gives the exit status. */
export function runCheck(givenPaths: readonly string[], options: CheckOptions): Promise<number> {
  const paths = givenPaths.map(fromWorkingDirectory);
  if (options.diff && options.format !== "text" && options.format !== "json")
    throw new UserError(`--format ${options.format} cannot hold the patch of --diff. Use text or json.`);
  if (options.unsafeFixes && !options.fix && !options.diff)
    printError("--unsafe-fixes does nothing without --fix or --diff.");
  const baseline = options.writeBaseline ?? options.baseline;
  return withEngine(paths, { ...options, baseline }, async (engine) => {
    const selection = withProgress(engine, select(engine, paths));
    if (options.diff) return showFixes(engine, selection, options);
    if (options.writeBaseline !== undefined) {
      // A baseline that lacks the findings of a chart would fail the next run that has it.
      if (
        options.requireCharts &&
        coverageStatus(await coverageOf(engine, selection), options) !== ExitStatus.clean
      )
        return ExitStatus.couldNotRun;
      const file = fromWorkingDirectory(options.writeBaseline);
      const entries = await writeBaseline(engine, selection, file);
      printError(`Wrote ${counted(entries, "entry", "entries")} to ${displayPath(file)}.`);
    }

    const { fixed, status } = options.fix
      ? await applyFixes(engine, selection, options)
      : { fixed: 0, status: ExitStatus.clean };
    const review = await reviewFully(engine, selection);
    const charts = await coverageOf(engine, selection);
    const unread = unreadModules(engine, selection);
    const outcome = { ...review, fixed, modules: selection.modules.length, charts, unread };
    print(await report(engine, outcome, options));
    return Math.max(
      status,
      statusOf(review.findings, options),
      coverageStatus(charts, options),
      faultStatus(engine),
    );
  });
}

async function report(engine: Engine, outcome: Outcome, { format }: CheckOptions): Promise<string> {
  switch (format) {
    case "text": {
      const secrets = secretLinesAround(engine, [...outcome.findings, ...outcome.baselined]);
      return (await import("./report/text.js")).textReport(outcome, outputColors(), secrets);
    }
    case "json":
      return jsonReport(outcome);
    case "sarif":
      return (await import("./report/sarif.js")).sarifReport(outcome.findings);
    case "github":
      return (await import("./report/github.js")).githubReport(outcome.findings);
  }
}

async function showFixes(engine: Engine, selection: Selection, options: CheckOptions): Promise<number> {
  const { patchesOf, printPatch } = await import("./report/patch.js");
  const { findings, baselined } = await reviewFully(engine, selection);
  const charts = await coverageOf(engine, selection);
  const { rewrites, fixed, refused } = await chooseFixes(engine, selection, options);
  const diff = patchesOf(rewrites, secretLinesAround(engine, [...findings, ...baselined])).text;
  if (options.format === "json") {
    print(jsonReport({ findings, baselined, charts, unread: unreadModules(engine, selection), diff }));
  } else {
    printPatch(diff);
    const more = options.unsafeFixes ? "" : " Unsafe fixes are left out: --unsafe-fixes includes them.";
    const advice = findings.some(({ fixes }) => fixes.some((fix) => fix.preferred && !fix.safe)) ? more : "";
    printError(
      `Would fix ${counted(fixed.length, "finding")} in ${counted(rewrites.length, "file")}.${advice}`,
    );
  }
  const status = refused.length > 0 ? ExitStatus.findings : statusOf(findings, options);
  return Math.max(status, coverageStatus(charts, options), faultStatus(engine));
}

/** A run in which a rule or a module failed must not pass for a clean one. */
function faultStatus({ faults }: Engine): number {
  if (!faults.any) return ExitStatus.clean;
  printError("The check is incomplete: tfhelm itself failed, as shown above.");
  return ExitStatus.couldNotRun;
}

function statusOf(findings: readonly Finding[], { failOn }: CheckOptions): number {
  return findings.some(({ severity }) => isAtLeast(severity, failOn))
    ? ExitStatus.findings
    : ExitStatus.clean;
}
