import path from "node:path";
import picomatch from "picomatch";

export type IgnoreTest = (name: string, kind: "file" | "directory") => boolean;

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
  const rules = [...text.split("\n"), BUILT_IN_RULE]
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map(parseRule);
  return (name, kind) => rules.some((ignores) => ignores(name, kind));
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
