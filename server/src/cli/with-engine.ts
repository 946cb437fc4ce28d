import path from "node:path";
import { readGivenState } from "../engine/deployments.js";
import { Engine } from "../engine/engine.js";
import { readRequired } from "../engine/required-file.js";
import { createCliHost } from "./host.js";
import type { ModuleOptions } from "./module-options.js";
import { statusLine } from "./status-line.js";

/** Runs a command on an engine for some absolute paths, then ends its downloads so that the process can exit. */
export async function withEngine<T>(
  paths: readonly string[],
  options: ModuleOptions & { readonly baseline?: string | undefined },
  run: (engine: Engine) => Promise<T>,
): Promise<T> {
  const configFile = options.config === undefined ? undefined : path.resolve(options.config);
  const stateFile = options.state === undefined ? undefined : path.resolve(options.state);
  const varFiles = options.varFile?.map((file) => path.resolve(file)) ?? [];
  const engine = new Engine(createCliHost(), {
    offline: options.offline,
    configFile,
    stateFile,
    baselineFile: options.baseline === undefined ? undefined : path.resolve(options.baseline),
    varFiles,
    environment: options.env,
    roots: paths,
  });
  try {
    // A mistyped option must not go unnoticed just because no module needs it.
    if (configFile) engine.configFor(process.cwd());
    if (stateFile) readGivenState(engine.sources, stateFile);
    for (const file of varFiles) readRequired(engine.sources, file, "variables file");
    return await run(engine);
  } finally {
    engine.charts.dispose();
    statusLine.clear();
  }
}
