import { listValue, stringValue } from "../values/make.js";
import { HOLE, Text } from "../values/text.js";
import type { Arguments } from "./arguments.js";
import { charactersOf } from "./characters.js";
import { defineFunction, type FunctionTable } from "./function.js";

const isSpace = (character: string) => /\p{White_Space}/u.test(character);
const isLineEnd = (character: string) => character === "\n" || character === "\r";

export const stringFunctions: FunctionTable = {
  join: defineFunction([2, Infinity], (args) => {
    const separator = args.text(0);
    const parts = args.values.slice(1).flatMap((list) => args.items(list).map((item) => args.text(item)));
    args.reserve(parts.reduce((size, part) => size + part.length + separator.length, 0));
    args.spend(parts.reduce((runs, part) => runs + part.runs.length + separator.runs.length, 0));
    return args.stringResult(Text.concat(parts.flatMap((part, index) => (index ? [separator, part] : part))));
  }),

  split: defineFunction(2, (args) => {
    const separator = args.string(0);
    const text = args.knownText(1);
    args.marks |= text.marks;
    const pieces = separator ? text.chars.split(separator) : Array.from(text.chars);
    args.spend(pieces.length);
    let offset = 0;
    const items = pieces.map((piece) => {
      const start = offset;
      offset += piece.length + separator.length;
      return stringValue(text.slice(start, start + piece.length), args.origin);
    });
    return listValue(items, args.origin);
  }),

  indent: defineFunction(2, (args) => {
    const width = args.integer(0);
    if (width < 0) args.reject("the number of spaces is negative");
    const text = args.rework(args.text(1));
    const lines = text.chars.split("\n");
    args.reserve(text.length + width * lines.length);
    args.spend(lines.length);
    const padding = Text.computed(" ".repeat(width), args.origin);
    let offset = 0;
    const parts = lines.flatMap((line, index) => {
      const part = text.slice(offset, (offset += line.length + 1));
      return index ? [padding, part] : part;
    });
    return args.stringResult(Text.concat(parts));
  }),

  trimspace: defineFunction(1, (args) => trim(args, isSpace, isSpace)),

  chomp: defineFunction(1, (args) => trim(args, () => false, isLineEnd)),

  trim: defineFunction(2, (args) => {
    const characters = new Set(args.string(1));
    const isListed = (character: string) => characters.has(character);
    return trim(args, isListed, isListed);
  }),

  trimprefix: defineFunction(2, (args) => {
    const text = args.rework(args.text(0));
    const prefix = args.string(1);
    if (text.chars.startsWith(prefix)) return keep(args, text, prefix.length, text.length);
    const { chars, isKnown } = text;
    const known = chars.slice(0, chars.indexOf(HOLE));
    return !isKnown && known && prefix.startsWith(known) ? args.giveUp() : args.stringResult(text);
  }),

  trimsuffix: defineFunction(2, (args) => {
    const text = args.rework(args.text(0));
    const suffix = args.string(1);
    if (text.chars.endsWith(suffix)) return keep(args, text, 0, text.length - suffix.length);
    const { chars, isKnown } = text;
    const known = chars.slice(chars.lastIndexOf(HOLE) + 1);
    return !isKnown && known && suffix.endsWith(known) ? args.giveUp() : args.stringResult(text);
  }),

  substr: defineFunction(3, (args) => {
    const text = args.knownText(0);
    const characters = charactersOf(text.chars);
    const offset = args.integer(1);
    const length = args.integer(2);
    const first = offset < 0 ? Math.max(characters.length + offset, 0) : offset;
    const start = characters.slice(0, first).join("").length;
    // Terraform reads a length of zero as "to the end" when the offset is negative.
    const isOpenEnded = length < 0 || (length === 0 && offset < 0);
    const kept = characters.slice(first, isOpenEnded ? undefined : first + length).join("");
    return keep(args, text, start, start + kept.length);
  }),

  strrev: defineFunction(1, (args) =>
    stringValue(charactersOf(args.string(0)).reverse().join(""), args.origin),
  ),

  lower: defineFunction(1, (args) => recase(args, /\p{Changes_When_Lowercased}/gu, toLower)),

  upper: defineFunction(1, (args) => recase(args, /\p{Changes_When_Uppercased}/gu, toUpper)),

  // As in Go, a word starts after white space or ASCII punctuation other than "_".
  title: defineFunction(1, (args) =>
    recase(args, /(?<=^|[\p{White_Space}!-/:-@[-^`{-~])\p{Changes_When_Uppercased}/gu, toUpper),
  ),
};

function trim(
  args: Arguments,
  dropsAtStart: (character: string) => boolean,
  dropsAtEnd: (character: string) => boolean,
) {
  const text = args.rework(args.text(0));
  const characters = Array.from(text.chars);
  const first = characters.findIndex((character) => !dropsAtStart(character));
  const last = characters.findLastIndex((character) => !dropsAtEnd(character));
  if (first < 0 || last < 0) return keep(args, text, 0, 0);
  const start = characters.slice(0, first).join("").length;
  return keep(args, text, start, text.length - characters.slice(last + 1).join("").length);
}

/** What is cut away still decides the result, so its marks stay, on an empty run. */
function keep(args: Arguments, text: Text, start: number, end: number) {
  const kept = text.slice(start, end);
  if (kept.marks === text.marks) return args.stringResult(kept);
  return args.stringResult(Text.concat([kept, Text.computed("", args.origin, text.marks)]));
}

function recase(args: Arguments, letters: RegExp, change: (letter: string) => string) {
  const text = args.rework(args.text(0));
  const changed = text.chars.replace(letters, (letter) => {
    const replacement = change(letter);
    // Go maps one letter to one, so "ß" does not become "SS".
    return replacement.length === letter.length ? replacement : letter;
  });
  const runs = Array.from(text.entries(), ([offset, run]) => {
    const chars = changed.slice(offset, offset + run.text.length);
    return chars === run.text ? run : { ...run, text: chars, quoting: undefined };
  });
  return args.stringResult(new Text(runs));
}

function toLower(letter: string): string {
  return letter === "İ" ? "i" : letter.toLowerCase();
}

function toUpper(letter: string): string {
  return letter.toUpperCase();
}
