import type { RE2JS } from "re2js";
import type { Range } from "../../text/source.js";
import { boolValue, listValue, mapValue, nullValue, stringValue } from "../values/make.js";
import { HOLE, Text } from "../values/text.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";
import { compileRegex, type Match, matchesOf } from "./regex.js";

export const searchFunctions: FunctionTable = {
  startswith: defineFunction(2, (args) => {
    const prefix = args.string(1);
    const known = knownStretches(args).at(0) ?? "";
    if (!args.text(0).isKnown && known.length < prefix.length && prefix.startsWith(known)) args.giveUp();
    return boolValue(known.startsWith(prefix), args.origin);
  }),

  endswith: defineFunction(2, (args) => {
    const suffix = args.string(1);
    const known = knownStretches(args).at(-1) ?? "";
    if (!args.text(0).isKnown && known.length < suffix.length && suffix.endsWith(known)) args.giveUp();
    return boolValue(known.endsWith(suffix), args.origin);
  }),

  strcontains: defineFunction(2, (args) => {
    const part = args.string(1);
    const isFound = knownStretches(args).some((known) => known.includes(part));
    return isFound || args.text(0).isKnown ? boolValue(isFound, args.origin) : args.giveUp();
  }),

  replace: defineFunction(3, (args) => {
    const text = args.rework(args.text(0));
    const search = args.string(1);
    const replacement = args.text(2);
    if (search.length < 2 || !search.startsWith("/") || !search.endsWith("/")) {
      return replaceAll(args, text, occurrencesOf(search, text.chars), () => replacement);
    }
    const regex = compileRegex(args, search.slice(1, -1));
    return replaceAll(args, text, matchesOf(regex, text.chars), (match) =>
      expandGroups(replacement, regex, match, text),
    );
  }),

  regex: defineFunction(2, (args) => {
    const [first] = captures(args);
    return first ?? args.reject("the pattern does not match");
  }),

  regexall: defineFunction(2, (args) => listValue([...captures(args)], args.origin)),
};

/** The parts of the first argument between its holes. */
function knownStretches(args: Arguments): string[] {
  const text = args.text(0);
  args.marks |= text.marks;
  return text.isKnown ? [text.chars] : text.chars.split(HOLE);
}

function* occurrencesOf(search: string, text: string): Generator<Range> {
  if (search === "") {
    let offset = 0;
    for (const character of [...Array.from(text), ""]) {
      yield { start: offset, end: offset };
      offset += character.length;
    }
    return;
  }
  for (let at = text.indexOf(search); at >= 0; at = text.indexOf(search, at + search.length)) {
    yield { start: at, end: at + search.length };
  }
}

function replaceAll<T extends Range>(
  args: Arguments,
  text: Text,
  matches: Iterable<T>,
  replacementFor: (match: T) => Text,
): Value {
  const parts: Text[] = [];
  let offset = 0;
  let size = text.length;
  for (const match of matches) {
    const removed = text.slice(match.start, match.end);
    if (!removed.isKnown) args.giveUp();
    const replacement = replacementFor(match).withMarks(removed.marks);
    args.reserve((size += replacement.length));
    args.spend(1 + replacement.runs.length);
    parts.push(text.slice(offset, match.start), replacement);
    offset = match.end;
  }
  return args.stringResult(Text.concat([...parts, text.slice(offset)]));
}

/** Fills in `$1`, `$name` and `${name}` as Go does: a group that does not exist is empty. */
function expandGroups(template: Text, regex: RE2JS, match: Match, subject: Text): Text {
  const parts: Text[] = [];
  let offset = 0;
  for (const found of template.chars.matchAll(/\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu)) {
    const name = found[1] ?? found[2];
    parts.push(template.slice(offset, name === undefined ? found.index + 1 : found.index));
    offset = found.index + found[0].length;
    if (name === undefined) continue;
    const group =
      match.groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (regex.namedGroups()[name] ?? -1)];
    if (group) parts.push(subject.slice(group.start, group.end));
  }
  return Text.concat([...parts, template.slice(offset)]);
}

/** For each match: its text, a list of its groups, or a map of its named groups. */
function* captures(args: Arguments): Generator<Value> {
  const regex = compileRegex(args, args.string(0));
  const text = args.knownText(1);
  args.marks |= text.marks;
  const names = Object.entries(regex.namedGroups());
  if (names.length > 0 && names.length < regex.groupCount()) {
    args.reject("the pattern mixes named and unnamed groups");
  }
  const capture = (range: Range | undefined) =>
    range ? stringValue(text.slice(range.start, range.end), args.origin) : nullValue(args.origin);

  for (const match of matchesOf(regex, text.chars)) {
    args.spend(match.groups.length);
    if (names.length > 0) {
      const members = names.map(([name, group]) => ({
        key: Text.computed(name, args.origin),
        value: capture(match.groups[group]),
      }));
      yield mapValue(members, args.origin);
    } else if (regex.groupCount() > 0) {
      yield listValue(match.groups.slice(1).map(capture), args.origin);
    } else {
      yield capture(match);
    }
  }
}
