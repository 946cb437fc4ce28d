import ignore, { type Ignore } from "ignore";

/** The patterns of a `.gitignore`, to be asked about paths that start at its folder. */
export function parseGitIgnore(text: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
}
