import path from "node:path";
import type { Command } from "commander";
import type { EngineOptions } from "../engine/engine.js";

/** The options of every command that reads modules. */
export interface ModuleOptions {
  readonly offline?: boolean;
  readonly config?: string;
  readonly varFile?: readonly string[];
  readonly env?: string;
  readonly state?: string;
}

export function withModuleOptions(command: Command): Command {
  return command
    .option("--offline", "use no network, only mirrors and caches (also TFHELM_OFFLINE=1)")
    .option("--config <file>", "use this file in place of each module's nearest .tfhelm.yaml")
    .option("--var-file <file>", "read variables from this file too; may be repeated", append)
    .option("--env <name>", "use only this one of the environments that .tfhelm.yaml names")
    .option("--state <file>", "read deployed chart versions from this Terraform state");
}

export function engineOptionsOf({ offline, config, varFile = [], env, state }: ModuleOptions) {
  return {
    offline,
    configFile: config === undefined ? undefined : path.resolve(config),
    stateFile: state === undefined ? undefined : path.resolve(state),
    varFiles: varFile.map((file) => path.resolve(file)),
    environment: env,
  } satisfies EngineOptions;
}

function append(file: string, earlier: readonly string[] = []): string[] {
  return [...earlier, file];
}
