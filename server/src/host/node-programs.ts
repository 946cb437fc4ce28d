import { execFile } from "node:child_process";
import { errorMessage } from "../text/errors.js";
import type { Host, ProgramResult } from "./host.js";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

export function createProgramRunner(env: Host["env"]): Host["run"] {
  return (program, args, input) =>
    new Promise<ProgramResult>((resolve) => {
      const options = { env, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        const code = error ? error.code : 0;
        if (typeof code === "number") resolve({ status: "exited", code, stdout, stderr });
        else if (code === "ENOENT") resolve({ status: "missing" });
        else
          resolve({
            status: "failed",
            cause: code ?? `it was stopped by ${error?.signal}, or ran for over a minute`,
          });
      });
      // A program that fails early closes its input, and its exit says why.
      child.stdin?.on("error", () => {});
      child.stdin?.end(input);
      // Node throws on arguments that no program can be given, such as one with a NUL.
    }).catch((error: unknown) => ({ status: "failed", cause: errorMessage(error) }));
}
