import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatch, structuredPatch } from "diff";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { type Colors, displayPath, outputColors, print, printable, printError } from "../output.js";
import type { SecretLines } from "./secret-lines.js";

export interface Patch {
  /** For `git apply` or `patch -p1`. */
  readonly text: string;
  /** A file is left out, so applying it leaves something to do. */
  readonly isPartial: boolean;
}

/** A file whose changes touch a secret is left out, and named on standard error. */
export function patchesOf(rewrites: readonly Rewrite[], secrets: SecretLines): Patch {
  const patches = rewrites.map((rewrite) => {
    const patch = patchOf(rewrite, secrets);
    if (patch === undefined)
      printError(`The changes to ${displayPath(rewrite.before.path)} are not shown, as they touch a secret.`);
    return patch;
  });
  return { text: patches.join(""), isPartial: patches.includes(undefined) };
}

export function printPatch(patch: string): void {
  print(process.stdout.isTTY ? patchForTerminal(patch, outputColors()) : patch);
}

/** Its context shrinks to leave out secrets; undefined if it changes such a line. */
export function patchOf({ before, after }: Rewrite, secrets: SecretLines): string | undefined {
  const name = displayPath(before.path);
  const mark = before.hasByteOrderMark ? "\uFEFF" : "";
  for (let context = 3; context >= 0; context--) {
    const patch = structuredPatch(
      `a/${name}`,
      `b/${name}`,
      mark + before.text,
      mark + after,
      undefined,
      undefined,
      { context },
    );
    const shownLines = patch.hunks.flatMap(({ oldStart, oldLines }) =>
      Array.from({ length: oldLines }, (_, index) => oldStart - 1 + index),
    );
    if (!shownLines.some((line) => secrets.has(before, line))) return printed(patch);
  }
  return undefined;
}

/** A tab tells `patch` where a name with a space ends. Git writes it too, and the library does not. */
function printed(patch: StructuredPatch): string {
  const text = formatPatch(patch, FILE_HEADERS_ONLY);
  return patch.oldFileName?.includes(" ") ? text.replace(/^([^\n]*)\n([^\n]*)\n/, "$1\t\n$2\t\n") : text;
}

/** Only for a terminal: anywhere else a patch must keep its bytes. */
function patchForTerminal(patch: string, colors: Colors): string {
  const paints: Record<string, Colors["red"]> = { "+": colors.green, "-": colors.red, "@": colors.cyan };
  return patch
    .split(/\r?\n/)
    .map((line) => (paints[line.charAt(0)] ?? String)(printable(line)))
    .join("\n");
}
