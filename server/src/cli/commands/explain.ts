import { Command } from "commander";
import { UserError } from "../../engine/user-error.js";
import { type ModuleOptions, withModuleOptions } from "../module-options.js";
import { print } from "../output.js";

export function explainCommand(): Command {
  const command = new Command("explain")
    .description("explain Terraform's errors, or print a rule's page")
    .argument("[rule]", "a rule's id, or - for the Terraform output on standard input", "-");
  return withModuleOptions(command).action(async (subject: string, options: ModuleOptions) => {
    if (subject !== "-") return printRulePage(subject);
    const { runExplain } = await import("../run-explain.js");
    process.exitCode = await runExplain(options);
  });
}

async function printRulePage(id: string): Promise<void> {
  const { findRule, RULES } = await import("../../rules/index.js");
  const { rulePage } = await import("../../features/rule-page.js");
  const { didYouMean } = await import("../../text/nearest.js");
  const rule = findRule(id);
  if (rule) return print(rulePage(rule));
  const ids = RULES.map((each) => each.id);
  const advice =
    didYouMean(id, ids) || " `tfhelm rules` lists them. To explain a log, run `tfhelm explain - < FILE`.";
  throw new UserError(`There is no rule "${id}".${advice}`);
}
