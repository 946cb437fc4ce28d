import path from "node:path";
import { measureLatency, measureMemory, type Subject } from "./editing.js";
import { type Size, writeModule, writeTree } from "./generate.js";
import { runTfhelmCheck, runTflintRecursive, TFHELM_SERVER, TFLINT_SERVER } from "./programs.js";
import { measureRequests } from "./requests.js";
import { median, percentile, repeated } from "./statistics.js";

export interface Row {
  readonly measure: string;
  readonly figures: string;
  readonly ratio: string;
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

const CHECK_RUNS = 3;
/** What the resident size of a garbage-collected program swings by. */
const FLAT_RATIO = 1.1;

export async function latencyRows(label: string, subject: Subject): Promise<Row[]> {
  const own = await measureLatency(TFHELM_SERVER, subject, 50);
  const peer = await measureLatency(TFLINT_SERVER, subject, 9);
  const rows = [
    faster(`Edit to diagnostics, ${label}`, own.edit, peer.edit, 50),
    faster(`Start to first diagnostics, ${label}`, own.start, peer.start, 4),
  ];
  if (subject.addsRelease) return rows;
  const memory = {
    measure: `Server memory, ${label}`,
    figures: `${megabytes(own.megabytes)}; tflint ${megabytes(peer.megabytes)}`,
    ratio: `${times(own.megabytes / peer.megabytes)} the memory`,
  };
  return [...rows.map(({ measure, figures, ratio }) => ({ measure, figures, ratio })), memory];
}

export async function checkRows(label: string, tree: string): Promise<Row[]> {
  const { milliseconds } = await medianCheck(tree);
  return [faster(`\`tfhelm check\`, ${label}`, milliseconds, runTflintRecursive(tree), 10)];
}

export async function requestRows(folder: string, chart: string): Promise<Row[]> {
  const { completion, hover } = await measureRequests(folder, chart);
  return Object.entries({ Completion: completion, Hover: hover }).map(([name, samples]) => ({
    measure: `${name} on ${path.basename(chart)}`,
    figures: `median ${duration(median(samples))}, 95% within ${duration(percentile(samples, 95))}`,
    ratio: `${times(percentile(samples, 95) / 50)} the limit`,
    target: { text: "95% within 50 ms", isMet: percentile(samples, 95) <= 50 },
  }));
}

export async function growthRows(folder: string): Promise<Row[]> {
  const usual: Size = { files: 5, releases: 1, others: 10 };
  const shapes: Record<string, (into: string, factor: number) => string> = {
    modules: (into, factor) => writeTree(into, 10 * factor, usual),
    files: (into, factor) => writeModule(into, { ...usual, files: 50 * factor }),
    releases: (into, factor) => writeModule(into, { files: 1, releases: 50 * factor, others: 0 }),
    lines: (into, factor) => writeModule(into, { files: 1, releases: 1, others: 1000 * factor }),
  };
  const rows: Row[] = [];
  for (const [name, write] of Object.entries(shapes)) {
    const small = await medianCheck(write(path.join(folder, `${name}-1`), 1));
    const large = await medianCheck(write(path.join(folder, `${name}-10`), 10));
    const [time, memory] = [
      large.processorMilliseconds / small.processorMilliseconds,
      large.peakMegabytes / small.peakMegabytes,
    ];
    rows.push({
      measure: `Ten times the ${name}`,
      figures: `${duration(small.processorMilliseconds)} to ${duration(large.processorMilliseconds)}, ${megabytes(small.peakMegabytes)} to ${megabytes(large.peakMegabytes)}`,
      ratio: `${times(time)} the time, ${times(memory)} the memory`,
      target: { text: "at most 12×", isMet: Math.max(time, memory) <= 12 },
    });
  }
  return rows;
}

export async function memoryRows(label: string, subject: Subject): Promise<Row[]> {
  const samples = await measureMemory(subject);
  const growth = (samples.at(-1) ?? NaN) / (samples[0] ?? NaN);
  return [
    {
      measure: `Server memory after each 1,000 of 5,000 edits, ${label}`,
      figures: samples.map(megabytes).join(", "),
      ratio: `${times(growth)} from first to last`,
      target: { text: "under 150 MB, flat", isMet: Math.max(...samples) < 150 && growth <= FLAT_RATIO },
    },
  ];
}

async function medianCheck(tree: string) {
  const runs = await repeated(CHECK_RUNS, () => runTfhelmCheck(tree));
  return {
    milliseconds: median(runs.map((run) => run.milliseconds)),
    processorMilliseconds: median(runs.map((run) => run.processorMilliseconds)),
    peakMegabytes: median(runs.map((run) => run.peakMegabytes)),
  };
}

function faster(measure: string, own: number, peer: number, target: number): Row {
  return {
    measure,
    figures: `${duration(own)}; tflint ${duration(peer)}`,
    ratio: `${times(peer / own)} as fast`,
    target: { text: `${target}×`, isMet: peer / own >= target },
  };
}

function duration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${milliseconds.toFixed(milliseconds < 20 ? 1 : 0)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

function megabytes(amount: number): string {
  return `${amount.toFixed(0)} MB`;
}

function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 2 ? 2 : ratio < 20 ? 1 : 0)}×`;
}
