import { Command, Option } from "commander";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";

const FORMATS = ["yaml", "json"] as const;

export interface ValuesCommandOptions extends ModuleOptions {
  readonly format: (typeof FORMATS)[number];
  readonly showSensitive?: boolean;
}

export function valuesCommand(): Command {
  const command = new Command("values")
    .description("print the values that Helm will get from the code")
    .argument("[dir]", "the module's folder", ".")
    .argument("[address]", "a release or a module, such as helm_release.ingress (default: every release)")
    .addOption(new Option("--format <format>", "how to print values").choices(FORMATS).default("yaml"))
    .option("--show-sensitive", "print sensitive values instead of masking them");
  return withModuleOptions(command).action(
    async (directory: string, address: string | undefined, options: ValuesCommandOptions) => {
      const { runValues } = await import("../run-values.js");
      process.exitCode = await runValues(directory, address, options);
    },
  );
}
