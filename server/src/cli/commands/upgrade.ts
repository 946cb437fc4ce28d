import { Command, Option } from "commander";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";

const FORMATS = ["text", "json"] as const;

export interface UpgradeOptions extends ModuleOptions {
  readonly chart?: string;
  readonly to?: string;
  readonly diff?: boolean;
  readonly format: (typeof FORMATS)[number];
}

export function upgradeCommand(): Command {
  const command = new Command("upgrade")
    .description("list newer chart versions and what each would change, or write one")
    .argument("[path...]", "folders to search for modules, or files", ["."])
    .option("--chart <name>", "show what the newest version of this chart changes for each release")
    .option("--to <version>", "with --chart, write this version where the present one comes from")
    .option("--diff", "with --chart, print the change as a patch, and write nothing")
    .addOption(new Option("--format <format>", "how to print the report").choices(FORMATS).default("text"));
  return withModuleOptions(command).action(async (paths: string[], options: UpgradeOptions) => {
    const { runUpgrade } = await import("../run-upgrade.js");
    process.exitCode = await runUpgrade(paths, options);
  });
}
