import { existsSync } from "node:fs";
import type { Command } from "commander";
import { didYouMean } from "../text/nearest.js";

/** The cause of a bad command line, where Commander would give none or a misleading one, or would let it pass. */
export function usageMistake({ commands }: Command, args: readonly string[]): string | undefined {
  const [first, second] = args;
  const names = commands.map((command) => command.name());
  const choice = `The commands are ${names.join(", ")}.`;
  if (first === undefined) return `Name a command. ${choice}`;
  if (first === "help") {
    if (second === undefined || second.startsWith("-") || names.includes(second)) return undefined;
    return `There is no command "${second}".${didYouMean(second, names) || ` ${choice}`}`;
  }
  const command = commands.find((each) => each.name() === first);
  if (command) return optionMistake(command, args.slice(1));
  const owner = commands.find((each) => optionNamed(each, first));
  if (owner) return `${first} goes after a command, as in: tfhelm ${owner.name()} ${first}`;
  return existsSync(first) ? `There is no command "${first}". To check it: tfhelm check ${first}` : undefined;
}

function optionMistake(command: Command, args: readonly string[]): string | undefined {
  for (const [index, word] of args.entries()) {
    if (word === "--") break;
    const option = optionNamed(command, word);
    // Terraform's own options have one dash.
    const meant = option ? undefined : optionNamed(command, `-${word}`);
    if (meant) return `${meant.long} takes two dashes.`;
    if (!option) continue;
    const isJoined = word.includes("=");
    if (!option.required && isJoined) return `${option.long} takes no value.`;
    if (!option.required) continue;
    // An unset shell variable leaves one of these, and `--write-baseline --fix` would write a file of that name.
    const value = isJoined ? word.slice(word.indexOf("=") + 1) : args[index + 1];
    if (value === "") return `${option.flags} got an empty value.`;
    if (!isJoined && value && optionNamed(command, value))
      return `${option.flags} needs a value before ${value}.`;
  }
  return undefined;
}

function optionNamed({ options }: Command, word: string) {
  return options.find(({ long }) => long === word.replace(/=.*/s, ""));
}
