import { Command, Option } from "commander";
import { SEVERITIES, type Severity } from "../../rules/rule.js";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";

const FORMATS = ["text", "json", "sarif", "github"] as const;

export interface CheckOptions extends ModuleOptions {
  readonly format: (typeof FORMATS)[number];
  readonly failOn: Severity;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly requireCharts?: boolean;
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

export function checkCommand(): Command {
  const command = new Command("check")
    .description("check each module under the paths")
    .argument("[paths...]", "folders or files (default: the working directory)")
    .addOption(new Option("--format <format>", "how to print findings").choices(FORMATS).default("text"))
    .addOption(
      new Option("--fail-on <severity>", "exit with 1 on a finding at least this severe")
        .choices(SEVERITIES)
        .default("warning"),
    )
    .option("--require-charts", "exit with 2 unless each release is checked against its chart")
    .option("--baseline <file>", "hide the findings that this file records")
    .addOption(
      new Option(
        "--write-baseline <file>",
        "record the findings in this file, to hide them from now on",
      ).conflicts(["fix", "diff"]),
    )
    .option("--fix", "apply the fixes that cannot change what a working release gets")
    .option("--unsafe-fixes", "with --fix or --diff, include the fixes that can")
    .option("--diff", "print the fixes as a patch, and change no file");
  return withModuleOptions(command).action(async (paths: string[], options: CheckOptions) => {
    const { runCheck } = await import("../run-check.js");
    process.exitCode = await runCheck(paths.length > 0 ? paths : ["."], options);
  });
}
