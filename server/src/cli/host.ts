import type { Host } from "../host/host.js";
import { createNodeHost } from "../host/node-host.js";
import { printError } from "./output.js";

/** Logs to standard error, since standard output carries reports or LSP. */
export function createCliHost(): Host {
  // The CLI runs as one CommonJS bundle, next to its workers.
  return createNodeHost({ distDirectory: __dirname, log: printError });
}
