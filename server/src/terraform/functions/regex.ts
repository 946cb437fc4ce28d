import type { RE2JS } from "re2js";
import type { Range } from "../../text/source.js";
import type { Arguments } from "./arguments.js";
import { loadRe2 } from "./regex-re2.cjs";

/** Matching takes the size of the program times the length of the text, at worst. */
const MAX_PROGRAM_SIZE = 5000;

export interface Match extends Range {
  /** The whole match, then each group; undefined for a group that took no part. */
  readonly groups: readonly (Range | undefined)[];
}

/** Go's syntax and its linear running time, neither of which JavaScript's `RegExp` has. */
export function compileRegex(args: Arguments, pattern: string): RE2JS {
  const { RE2JS, RE2JSException } = loadRe2();
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) args.reject("the regular expression is invalid");
    throw error;
  }
  return regex.programSize() > MAX_PROGRAM_SIZE ? args.giveUp() : regex;
}

export function* matchesOf(regex: RE2JS, text: string): Generator<Match, undefined> {
  const matcher = regex.matcher(text);
  let previousEnd = -1;
  while (matcher.find()) {
    const start = matcher.start();
    const end = matcher.end();
    // Go skips an empty match that touches the match before it.
    if (start === end && start === previousEnd) continue;
    previousEnd = end;
    const groups = Array.from({ length: regex.groupCount() + 1 }, (_, group) =>
      matcher.start(group) < 0 ? undefined : { start: matcher.start(group), end: matcher.end(group) },
    );
    yield { start, end, groups };
  }
}
