import { Command } from "commander";
import { UserError } from "../../engine/user-error.js";
import { print } from "../output.js";

export function explainCommand(): Command {
  return new Command("explain")
    .description("print a rule's page")
    .argument("<rule>", "a rule's id, as `tfhelm rules` lists it")
    .action(async (id: string) => {
      const { findRule, RULES } = await import("../../rules/index.js");
      const { rulePage } = await import("../../features/rule-page.js");
      const { didYouMean } = await import("../../text/nearest.js");
      const rule = findRule(id);
      if (rule) return print(rulePage(rule));
      const ids = RULES.map((each) => each.id);
      const advice = didYouMean(id, ids) || " `tfhelm rules` lists them.";
      throw new UserError(`There is no rule "${id}".${advice}`);
    });
}
