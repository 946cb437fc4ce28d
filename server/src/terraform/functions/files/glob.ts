import path from "node:path";
import picomatch from "picomatch";
import type { SourceReader } from "../../evaluate/scope.js";
import { listValue, stringValue } from "../../values/make.js";
import { toSet } from "../../values/set.js";
import type { Value } from "../../values/value.js";
import type { Arguments } from "../arguments.js";

/** These end the walk of a huge tree, or of a symlink that leads back up. */
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 32;
/** Matching backtracks, and takes longer with each wildcard. */
const MAX_WILDCARDS = 12;
const MAX_PATTERN_LENGTH = 1024;

/** Terraform's `fileset`. */
export function listMatchingFiles(root: string, glob: string, args: Arguments, files: SourceReader): Value {
  if (glob.length > MAX_PATTERN_LENGTH || glob.split("*").length > MAX_WILDCARDS) args.giveUp();
  const segments = path.posix.normalize(`./${glob}`).split("/");
  const firstWild = segments.findIndex((segment) => /[*?[{\\]/.test(segment));
  const base = segments.slice(0, firstWild).join("/");
  const pattern = segments.slice(firstWild).join("/");
  if (pattern === "") return toSet(listValue([], args.origin));
  // Parentheses and bars are ordinary characters to Terraform.
  const matches = picomatch(pattern.replace(/[()|]/g, "\\$&"), {
    dot: true,
    nonegate: true,
    noextglob: true,
  });
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;

  const found: Value[] = [];
  const folders = [""];
  let seen = 0;
  for (const folder of folders) {
    const entries = files.list(path.join(root, base, folder));
    const level = folder.split("/").length;
    args.spend(entries.length);
    if ((seen += entries.length) > MAX_ENTRIES || level > MAX_DEPTH) args.giveUp();
    for (const entry of entries) {
      const name = folder + entry.name;
      const kind = entry.kind === "symlink" ? files.stat(path.join(root, base, name))?.kind : entry.kind;
      if (kind === "directory" && level < depth) folders.push(`${name}/`);
      if (kind === "file" && matches(name)) found.push(stringValue(path.posix.join(base, name), args.origin));
    }
  }
  return toSet(listValue(found, args.origin));
}
