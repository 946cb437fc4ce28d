import { spawnSync } from "node:child_process";
import path from "node:path";

export type Command = readonly [program: string, ...args: string[]];

const TFHELM = path.resolve(import.meta.dirname, "../dist/tfhelm.cjs");
const TFLINT = process.env["TFLINT"] ?? "tflint";

/** Without it, tflint refuses a module whose calls `terraform init` has not installed. */
const NO_MODULE_CALLS = "--call-module-type=none";

/** Both tools run offline. Extra certificates would only add the time that Node takes to parse them at each start. */
export const ENVIRONMENT = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  TFHELM_OFFLINE: "1",
  TFLINT_DISABLE_VERSION_CHECK: "1",
};

export const TFHELM_SERVER: Command = [process.execPath, TFHELM, "lsp", "--stdio"];
export const TFLINT_SERVER: Command = [TFLINT, "--langserver", NO_MODULE_CALLS];

export function tflintVersion(): string {
  const { error, stdout } = spawnSync(TFLINT, ["--version"], { encoding: "utf8", env: ENVIRONMENT });
  if (error) throw new Error(`Cannot run ${TFLINT}. Put tflint on PATH, or set TFLINT to its path.`);
  return stdout.split("\n")[0] ?? "";
}

export interface Run {
  readonly milliseconds: number;
  readonly processorMilliseconds: number;
  readonly peakMegabytes: number;
}

export function runTfhelmCheck(folder: string): Run {
  const probe = path.join(import.meta.dirname, "usage.cjs");
  const command: Command = [process.execPath, "--require", probe, TFHELM, "check", "--format=json"];
  const { milliseconds, stdout, stderr } = run(command, folder, [0, 1]);
  if (stdout.includes("This is not checked"))
    throw new Error(`${folder} is past a limit, so its time says nothing.`);
  const [, kilobytes, microseconds] = /usage (\d+) (\d+)$/.exec(stderr) ?? [];
  return {
    milliseconds,
    processorMilliseconds: Number(microseconds) / 1000,
    peakMegabytes: Number(kilobytes) / 1024,
  };
}

/** In milliseconds. Its status is 1 when a single module of the tree does not load, which real trees have. */
export function runTflintRecursive(folder: string): number {
  return run([TFLINT, "--recursive", NO_MODULE_CALLS, "--format=json"], folder, [0, 1, 2]).milliseconds;
}

function run([program, ...args]: Command, cwd: string, statuses: readonly number[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: ENVIRONMENT,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status === null || !statuses.includes(status))
    throw new Error(`${program} failed in ${cwd}: ${stderr}`);
  return { milliseconds: performance.now() - start, stdout, stderr };
}
