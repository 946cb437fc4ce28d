import { Command } from "commander";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";

export interface MigrateOptions extends ModuleOptions {
  readonly diff?: boolean;
}

export function migrateCommand(): Command {
  const command = new Command("migrate")
    .description("rewrite Helm provider 2 code for provider 3")
    .argument("[path...]", "folders to search for modules; a file stands for its module", ["."])
    .option("--diff", "print the changes as a patch, and write nothing");
  return withModuleOptions(command).action(async (paths: string[], options: MigrateOptions) => {
    const { runMigrate } = await import("../run-migrate.js");
    process.exitCode = await runMigrate(paths, options);
  });
}
