import { Command, Option } from "commander";
import { outputColors, print } from "../output.js";

export function rulesCommand(): Command {
  return new Command("rules")
    .description("list the rules")
    .addOption(new Option("--format <format>", "how to print them").choices(["text", "json"]).default("text"))
    .action(async ({ format }: { format: string }) => {
      const { RULES } = await import("../../rules/index.js");
      const rules = RULES.map(({ id, severity, docs }) => ({ id, severity, summary: docs.what }));
      rules.sort((a, b) => (a.id < b.id ? -1 : 1));
      if (format === "json") return print(`${JSON.stringify({ rules }, undefined, 2)}\n`);

      const { bold } = outputColors();
      const width = Math.max(...rules.map(({ id }) => id.length));
      for (const { id, severity, summary } of rules) {
        print(`${bold(id.padEnd(width))}  ${severity.padEnd("warning".length)}  ${summary}\n`);
      }
    });
}
