import os from "node:os";
import path from "node:path";
import { createHclChecker } from "./hcl-checker.js";
import type { Host } from "./host.js";
import { nodeFiles } from "./node-files.js";
import { createNodeNetwork } from "./node-network.js";
import { createProgramRunner } from "./node-programs.js";

export interface NodeHostOptions {
  /** The folder that holds the built bundles. */
  readonly distDirectory: string;
  readonly log: (message: string) => void;
  readonly env?: Host["env"];
}

export function createNodeHost({ distDirectory, log, env = process.env }: NodeHostOptions): Host {
  return {
    files: nodeFiles,
    network: createNodeNetwork(env),
    env,
    platform: process.platform,
    homeDirectory: homeDirectoryOf(env),
    now: Date.now,
    log,
    checkHcl: createHclChecker(distDirectory),
    run: createProgramRunner(env),
  };
}

/** A container can run as a user who has no home. The root then stands in, as Docker has it. */
function homeDirectoryOf(env: Host["env"]): string {
  try {
    return env["HOME"] || os.homedir() || path.sep;
  } catch {
    return path.sep;
  }
}
