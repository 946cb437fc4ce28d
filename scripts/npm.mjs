import { spawnSync } from "node:child_process";

/** Runs npm, and ends this process if it fails. */
export function runNpm(...args) {
  // On Windows npm is a batch file, which only a shell can start.
  const { status, error } = spawnSync("npm", args, { stdio: "inherit", shell: process.platform === "win32" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
