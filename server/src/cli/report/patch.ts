import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import type { Rewrite } from "../../engine/fix.js";
import { type Colors, displayPath, printable } from "../output.js";
import type { SecretLines } from "./secret-lines.js";

/** A patch for `git apply`. Its context shrinks to leave out secrets; undefined if it changes such a line. */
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
    if (!shownLines.some((line) => secrets.has(before, line))) return formatPatch(patch, FILE_HEADERS_ONLY);
  }
  return undefined;
}

/** Only for a terminal: anywhere else a patch must keep its bytes. */
export function patchForTerminal(patch: string, colors: Colors): string {
  const paints: Record<string, Colors["red"]> = { "+": colors.green, "-": colors.red, "@": colors.cyan };
  return patch
    .split(/\r?\n/)
    .map((line) => (paints[line.charAt(0)] ?? String)(printable(line)))
    .join("\n");
}
