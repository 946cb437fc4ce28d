import picocolors from "picocolors";
import { relativePath } from "../host/paths.js";
import { unicodeEscape } from "../text/phrases.js";
import { ExitStatus } from "./exit-status.js";
import { statusLine } from "./status-line.js";

export type Colors = ReturnType<typeof picocolors.createColors>;

export function print(text: string): void {
  statusLine.clear();
  process.stdout.write(text);
}

export function printError(message: string): void {
  statusLine.clear();
  process.stderr.write(`tfhelm: ${message.split("\n").map(printable).join("\n")}\n`);
}

/** A reader that stops early, as `head` does, is no error. A full disk is. */
export function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printError(`Cannot write the output: ${error.message}`);
    process.exitCode = ExitStatus.couldNotRun;
  });
}

/** Picocolors' own choice would also colour every pipe in CI and on Windows. */
export function outputColors(): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return picocolors.createColors(false);
  if (FORCE_COLOR) return picocolors.createColors(!["0", "false"].includes(FORCE_COLOR));
  return picocolors.createColors(process.stdout.isTTY === true && TERM !== "dumb");
}

/** Spells out the characters with which a user's text could move the cursor, recolour or reorder a line. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, unicodeEscape);
}

/** Relative to the working directory, with forward slashes on every system. */
export function displayPath(file: string): string {
  return relativePath(process.cwd(), file) || ".";
}

/** The lines of a report that holds users' text. */
export function printableLines(lines: readonly string[]): string {
  return `${lines.map(printable).join("\n").trimEnd()}\n`;
}
