import path from "node:path";
import picomatch from "picomatch";
import { ChartError } from "../lookup.js";

export type IgnoreTest = (name: string, kind: "file" | "directory") => boolean;

export const MAX_IGNORE_PATTERNS = 1000;
/** Each further one multiplies the time that a match can take. */
export const MAX_WILDCARDS = 4;

const BUILT_IN_RULE = "templates/.?*";
/** Go's filepath.Match has only *, ? and classes. */
const GLOB_OPTIONS = {
  dot: true,
  nobrace: true,
  noext: true,
  nonegate: true,
  noglobstar: true,
  windows: false,
};

/** `.helmignore` looks like `.gitignore` but differs: above all, "!x" ignores everything that is not x. */
export function parseHelmignore(text: string): IgnoreTest {
  const patterns = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  if (patterns.length > MAX_IGNORE_PATTERNS || patterns.some(hasTooManyWildcards)) {
    throw new ChartError(
      "too-large",
      `A .helmignore has more than ${MAX_IGNORE_PATTERNS} patterns, or one with more than ${MAX_WILDCARDS} stars in a name.`,
    );
  }
  const rules = [...patterns, BUILT_IN_RULE].map(parseRule);
  return (name, kind) => rules.some((ignores) => ignores(name, kind));
}

function hasTooManyWildcards(pattern: string): boolean {
  return pattern.split("/").some((name) => name.split(/\*+/).length - 1 > MAX_WILDCARDS);
}

function parseRule(line: string): IgnoreTest {
  const negated = line.startsWith("!");
  const foldersOnly = line.endsWith("/");
  const pattern = line.replace(/^!|\/$/g, "");
  const glob = pattern.replace(/^\//, "").replace(/(?<!\\)[()|+]/g, "\\$&");
  // Helm does not clean a pattern, so one that starts with "./" never matches.
  const isMatch = glob === "" || glob.startsWith("./") ? () => false : picomatch(glob, GLOB_OPTIONS);
  return (name, kind) => {
    if (foldersOnly && kind !== "directory") return negated;
    return isMatch(pattern.includes("/") ? name : path.posix.basename(name)) !== negated;
  };
}
