import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { UserError } from "../engine/user-error.js";
import { errorTrace } from "../text/errors.js";
import { checkCommand } from "./commands/check.js";
import { explainCommand } from "./commands/explain.js";
import { lspCommand } from "./commands/lsp.js";
import { migrateCommand } from "./commands/migrate.js";
import { renderCommand } from "./commands/render.js";
import { rulesCommand } from "./commands/rules.js";
import { upgradeCommand } from "./commands/upgrade.js";
import { valuesCommand } from "./commands/values.js";
import { ExitStatus } from "./exit-status.js";
import { printError, watchOutput } from "./output.js";
import { usageMistake } from "./usage-mistakes.js";

// Each command imports its work only when it runs, so that none pays for another's start-up.
const COMMANDS = [
  checkCommand,
  valuesCommand,
  renderCommand,
  migrateCommand,
  upgradeCommand,
  explainCommand,
  rulesCommand,
  lspCommand,
];

const EPILOGUE = `
Examples:
  tfhelm check                      Check each module in and below this folder
  tfhelm check --fix infra/         Apply the safe fixes there
  tfhelm explain set-name-escaping  Read about a rule

Exit status: 0 clean, 1 findings, 2 could not run.`;

async function main(): Promise<void> {
  const program = new Command("tfhelm")
    .description("Finds mistakes in Terraform helm_release code before apply does.")
    .version(manifest.version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .helpCommand("help [command]", "print a command's help")
    .showHelpAfterError("Run it with --help for usage.")
    .configureOutput({ outputError: (message) => printError(message.replace(/^error: /, "").trimEnd()) })
    .addHelpText("after", EPILOGUE)
    .exitOverride();
  for (const command of COMMANDS) program.addCommand(command().copyInheritedSettings(program));
  const mistake = usageMistake(program, process.argv.slice(2));
  if (mistake) program.error(mistake);
  await program.parseAsync();
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  // Not `process.exit`, which would cut off output that a pipe has yet to take.
  process.exitCode = ExitStatus.couldNotRun;
  if (error instanceof UserError) printError(error.message);
  else if (!(error instanceof CommanderError)) {
    printError(`internal error: ${errorTrace(error)}`);
  }
}

watchOutput();
main().catch(fail);
