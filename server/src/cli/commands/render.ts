import { Command } from "commander";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";

export interface RenderOptions extends ModuleOptions {
  readonly showSensitive?: boolean;
}

export function renderCommand(): Command {
  const command = new Command("render")
    .description("print the manifests, through the real helm template")
    .argument("[dir]", "the module's folder", ".")
    .argument("[address]", "a release or a module, such as helm_release.ingress (default: every release)")
    .option("--show-sensitive", "render with sensitive values instead of placeholders");
  return withModuleOptions(command).action(
    async (directory: string, address: string | undefined, options: RenderOptions) => {
      const { runRender } = await import("../run-render.js");
      process.exitCode = await runRender(directory, address, options);
    },
  );
}
