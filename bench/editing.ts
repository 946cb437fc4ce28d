import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LanguageServer } from "./language-server.js";
import { type Command, TFHELM_SERVER } from "./programs.js";
import { median, repeated, timed } from "./statistics.js";

const STARTS = 5;
const KEY_INTERVAL_MS = 100;
const EDITS_FOR_MEMORY = 5000;

/** A module, opened at its largest file. Nothing is written to it. */
export interface Subject {
  readonly workspace: string;
  readonly module: string;
  /** Whether edits add a release. Without one, only tflint has something to report. */
  readonly addsRelease: boolean;
}

export interface Latency {
  /** Medians, in milliseconds. */
  readonly start: number;
  readonly edit: number;
  readonly megabytes: number;
}

export async function measureLatency(command: Command, subject: Subject, edits: number): Promise<Latency> {
  const starts = await repeated(STARTS, () => {
    const start = performance.now();
    return withTyping(command, subject, () => Promise.resolve(performance.now() - start));
  });
  return withTyping(command, subject, async (type, server) => {
    const samples = await repeated(edits, async () => {
      await sleep(KEY_INTERVAL_MS);
      return timed(type);
    });
    return { start: median(starts), edit: median(samples), megabytes: server.residentMegabytes };
  });
}

/** tfhelm's resident megabytes after each fifth of a long session, with no pause between edits. */
export function measureMemory(subject: Subject): Promise<number[]> {
  return withTyping(TFHELM_SERVER, subject, (type, server) =>
    repeated(5, async () => {
      await repeated(EDITS_FOR_MEMORY / 5, type);
      return server.residentMegabytes;
    }),
  );
}

/** Each edit renames a mistake for each tool, and counts as done when a diagnostic has the new name. */
async function withTyping<Result>(
  command: Command,
  { workspace, module, addsRelease }: Subject,
  use: (type: () => Promise<void>, server: LanguageServer) => Promise<Result>,
): Promise<Result> {
  const file = largestFileIn(module);
  const original = fs.readFileSync(file, "utf8");
  let edits = 0;
  const nextVersion = (): [text: string, marker: string | undefined] => {
    const name = `Bench_${edits++}_`;
    const release = `resource "helm_release" "bench" {\n  name  = "${name}"\n  chart = var.bench\n}\n`;
    const text = `${original}\nvariable "${name}" {}\nvariable "bench" {}\n${addsRelease ? release : ""}`;
    return [text, addsRelease || command !== TFHELM_SERVER ? name : undefined];
  };
  const server = new LanguageServer(command, workspace, file);
  try {
    await server.open(...nextVersion());
    return await use(() => server.edit(...nextVersion()), server);
  } finally {
    await server.stop();
  }
}

function largestFileIn(module: string): string {
  const [largest] = fs
    .readdirSync(module)
    .filter((name) => name.endsWith(".tf"))
    .map((name) => path.join(module, name))
    .toSorted((a, b) => fs.lstatSync(b).size - fs.lstatSync(a).size);
  if (!largest) throw new Error(`There is no .tf file in ${module}.`);
  return largest;
}
