import os from "node:os";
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
    homeDirectory: env["HOME"] ?? os.homedir(),
    now: Date.now,
    log,
    checkHcl: createHclChecker(distDirectory),
    run: createProgramRunner(env),
  };
}
