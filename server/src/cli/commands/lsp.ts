import { setFlagsFromString } from "node:v8";
import { Command, Option } from "commander";
import { engineOptionsOf, type ModuleOptions, withModuleOptions } from "../module-options.js";
import { printError } from "../output.js";

export function lspCommand(): Command {
  return (
    withModuleOptions(new Command("lsp"))
      .description("run the language server for any editor")
      .option("--stdio", "talk on standard input and output")
      // Editors add it, and the protocol library reads it from the arguments itself.
      .addOption(new Option("--clientProcessId <id>").hideHelp())
      .action(async (options: ModuleOptions) => {
        if (process.stdin.isTTY) printError("This waits for an editor to talk LSP. Press Ctrl+C to end it.");
        const { createCliHost } = await import("../host.js");
        const { startServer } = await import("../../lsp/server.js");
        // The server lives long beside an editor, and V8 would let the heap grow to several times what is in use.
        setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=50");
        startServer(createCliHost(), engineOptionsOf(options));
      })
  );
}
