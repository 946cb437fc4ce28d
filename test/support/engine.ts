import path from "node:path";
import { onTestFinished } from "vitest";
import { Engine, type EngineOptions } from "../../server/src/engine/engine.js";
import { createNodeHost } from "../../server/src/host/node-host.js";
import { exampleFiles } from "../../server/src/rules/example.js";
import type { Example } from "../../server/src/rules/rule.js";
import { folderWith } from "./folder.js";

const DIST = path.resolve(import.meta.dirname, "../../dist");

/** An offline engine on a temporary folder, with a home of its own. Whatever it logs fails the test. */
export function engineWith(example: Example, options: EngineOptions = {}) {
  const root = folderWith(exampleFiles(example));
  const logged: string[] = [];
  const env = { HOME: path.join(root, ".home"), TFHELM_CACHE_DIR: path.join(root, ".home", "cache") };
  const host = createNodeHost({ distDirectory: DIST, env, log: (message) => logged.push(message) });
  const engine = new Engine(host, { offline: true, roots: [root], ...options });
  onTestFinished(() => {
    engine.charts.dispose();
    if (logged.length > 0) throw new Error(logged.join("\n"));
  });
  return { engine, root };
}

/** A `versions.tf` that selects one major of the provider. */
export function requiring(major: 2 | 3) {
  const helm = `helm = { source = "hashicorp/helm", version = "~> ${major}.0" }`;
  return { "versions.tf": `terraform {\n  required_providers {\n    ${helm}\n  }\n}\n` };
}
