// Measures tfhelm beside tflint, and prints a Markdown table. docs/performance.md has the method.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Command, Option } from "commander";
import { writeModule, writeTree } from "./generate.js";
import { tflintVersion } from "./programs.js";
import { checkRows, growthRows, latencyRows, memoryRows, requestRows, type Row } from "./rows.js";

const PARTS = ["latency", "check", "requests", "growth", "memory", "no-helm"] as const;

interface Options {
  readonly module?: string;
  readonly tree?: string;
  readonly chart?: string;
  readonly only?: readonly (typeof PARTS)[number][];
}

async function bench(options: Options, scratch: string): Promise<void> {
  const at = (name: string) => path.join(scratch, name);
  const module = writeModule(at("module"), { files: 60, releases: 1, others: 20 });
  const subjects = Object.entries({
    ...(options.module && {
      [path.basename(options.module)]: { workspace: options.tree ?? options.module, module: options.module },
    }),
    "generated module": { workspace: module, module },
  }).map(([label, subject]) => ({ label, subject: { ...subject, addsRelease: true } }));
  const trees = Object.entries({
    ...(options.tree && { [path.basename(options.tree)]: options.tree }),
    "generated tree": writeTree(at("tree"), 100, { files: 8, releases: 1, others: 10 }),
  });
  const plain = writeTree(at("plain"), 100, { files: 8, releases: 0, others: 10 });
  const plainSubject = { workspace: plain, module: path.join(plain, "module-0"), addsRelease: false };
  const measures: Record<(typeof PARTS)[number], (() => Promise<Row[]>)[]> = {
    latency: subjects.map(
      ({ label, subject }) =>
        () =>
          latencyRows(label, subject),
    ),
    check: trees.map(
      ([label, tree]) =>
        () =>
          checkRows(label, tree),
    ),
    requests: [() => requestRows(at("requests"), options.chart ?? path.join(module, "chart"))],
    growth: [() => growthRows(at("growth"))],
    memory: subjects.slice(0, 1).map(
      ({ label, subject }) =>
        () =>
          memoryRows(label, subject),
    ),
    "no-helm": [() => latencyRows("no Helm code", plainSubject), () => checkRows("no Helm code", plain)],
  };

  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, load ${os.loadavg()[0]?.toFixed(1)}`;
  console.log(`Node ${process.version}, ${tflintVersion()}, ${machine}\n`);
  console.log("| Measure | Figures | Ratio | Target |\n| --- | --- | --- | --- |");
  for (const measureRows of (options.only ?? PARTS).flatMap((part) => measures[part])) {
    for (const { measure, figures, ratio, target } of await measureRows()) {
      const verdict = target ? `${target.text}: ${target.isMet ? "met" : "**missed**"}` : "none";
      console.log(`| ${measure} | ${figures} | ${ratio} | ${verdict} |`);
    }
  }
}

/** npm runs scripts in the package's folder, and tells where it was called. */
function existingFolder(given: string): string {
  const folder = path.resolve(process.env["INIT_CWD"] ?? ".", given);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    program.error(`There is no folder ${folder}.`);
  return fs.realpathSync(folder);
}

const program: Command = new Command("npm run bench --")
  .description(
    "Measures tfhelm beside tflint, which it finds on PATH or at $TFLINT. Given folders are only read.",
  )
  .option("--module <folder>", "a real module to edit, besides the generated one", existingFolder)
  .option("--tree <folder>", "a real tree to check, which is also the workspace of --module", existingFolder)
  .option("--chart <folder>", "an unpacked chart for completion and hover", existingFolder)
  .addOption(new Option("--only <parts...>", "measure only these").choices(PARTS));

const options = program.parse().opts<Options>();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tfhelm-bench-")));
try {
  await bench(options, scratch);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
