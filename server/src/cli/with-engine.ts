import path from "node:path";
import { readGivenState } from "../engine/deployments.js";
import { Engine } from "../engine/engine.js";
import { readRequired } from "../engine/required-file.js";
import { isModuleFileName } from "../terraform/modules/file-names.js";
import { createCliHost } from "./host.js";
import { engineOptionsOf, type ModuleOptions } from "./module-options.js";
import { statusLine } from "./status-line.js";

/** Runs a command on an engine for some absolute paths, then ends its downloads so that the process can exit. */
export async function withEngine<T>(
  paths: readonly string[],
  options: ModuleOptions & { readonly baseline?: string | undefined },
  run: (engine: Engine) => Promise<T>,
): Promise<T> {
  const given = engineOptionsOf(options);
  const { configFile, stateFile, varFiles } = given;
  const engine = new Engine(createCliHost(), {
    ...given,
    baselineFile: options.baseline === undefined ? undefined : path.resolve(options.baseline),
    roots: paths,
  });
  // Outside git, `tfhelm check modules/a` in a root module must still see that root as the caller.
  if (engine.sources.fileNames(process.cwd()).some(isModuleFileName)) {
    engine.configure({ ...engine.options, roots: [...paths, process.cwd()] });
  }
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
