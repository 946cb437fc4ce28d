import { UserError } from "../engine/user-error.js";
import { explainOutput } from "../features/explain/explain.js";
import { surroundingsOf } from "../features/explain/locate.js";
import { explanationLines } from "../features/explain/text.js";
import { ExitStatus } from "./exit-status.js";
import type { ModuleOptions } from "./module-options.js";
import { displayPath, outputColors, print, printError } from "./output.js";
import { withEngine } from "./with-engine.js";
import { fromWorkingDirectory } from "./working-directory.js";

const MAX_INPUT_MEBIBYTES = 64;
const MAX_WIDTH = 110;

/** Gives the exit status. */
export async function runExplain(options: ModuleOptions): Promise<number> {
  const output = await readStandardInput();
  const directory = fromWorkingDirectory(".");
  const explanations = await withEngine([directory], options, (engine) =>
    explainOutput(engine, output, surroundingsOf(engine, directory, [directory])),
  );
  const width = process.stdout.isTTY ? Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) : Infinity;
  const { bold } = outputColors();
  const lines = explanationLines(explanations, { displayPath, width });
  print(lines.map(({ text, isHeading }) => `${isHeading ? bold(text) : text}\n`).join(""));
  const isExplained = explanations.length > 0 && explanations.every(({ advice }) => advice);
  return isExplained ? ExitStatus.clean : ExitStatus.findings;
}

async function readStandardInput(): Promise<string> {
  const endKey = process.platform === "win32" ? "Ctrl+Z and Enter" : "Ctrl+D";
  if (process.stdin.isTTY) printError(`Paste Terraform's output, then press ${endKey}.`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_INPUT_MEBIBYTES * 2 ** 20)
      throw new UserError(
        `The input is over ${MAX_INPUT_MEBIBYTES} MiB. Pass only its end, where the errors are.`,
      );
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell redirects output as UTF-16.
  const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8");
  if (text.trim() !== "") return text;
  throw new UserError(
    "Standard input is empty. Errors go to standard error, so run: terraform apply 2>&1 | tfhelm explain -",
  );
}
