import {
  dict,
  distinct,
  literal,
  MAX_ALTERNATIVES,
  NIL,
  type Pattern,
  parsed,
  patternOf,
  scalarsOf,
  stringsOf,
  union,
  unknownLike,
  UNKNOWN,
  type Value,
} from "../abstract-value.js";
import { type Builtin, type Builtins, type Machine, named } from "./builtin.js";

/** Names and messages are shorter than this; longer text is not worth following. */
const MAX_TEXT_LENGTH = 2000;

export const TEXT_FUNCTIONS: Builtins = {
  ...named("quote squote", (args, { consumer }) => consumer.render(args.flat(), "quoted")),
  ...named("toYaml toYamlPretty toJson toPrettyJson toRawJson toToml", ([value = NIL], { consumer }) =>
    consumer.render(value, "dumped"),
  ),
  ...named("fromYaml fromYamlArray fromJson fromJsonArray fromToml", ([text = NIL], { consumer }) => {
    consumer.depend(text);
    const sources = consumer.render(text, "printed");
    return [
      dict(
        [],
        sources.map((atom) => (atom.kind === "rendered" ? parsed(atom) : atom)),
      ),
    ];
  }),
  ...named("sha1sum sha256sum sha512sum adler32sum", ([text = NIL], { consumer }) => {
    consumer.depend(text);
    return UNKNOWN;
  }),
  ...named("indent nindent", ([width = NIL, text = NIL], { consumer }) => {
    consumer.lose(width);
    return consumer.render(text, "printed");
  }),
  toString: keepingForm((text) => text),
  trim: keepingForm((text) => text.trim()),
  lower: folding((text) => text.toLowerCase()),
  upper: folding((text) => text.toUpperCase()),
  replace: folding((old, replacement, text) => text.split(old).join(replacement)),
  trimPrefix: folding((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: folding((suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  // Go puts a space between two operands when neither is a string.
  print: (args, machine) =>
    join(
      args.map((arg) => (scalarsOf(arg) && !stringsOf(arg) ? UNKNOWN : arg)),
      args,
      machine,
    ),
  cat: (args, machine) => join(args.flatMap((arg) => [literal(" "), arg]).slice(1), args, machine),
  printf: (args, machine) => {
    const [format = NIL, ...operands] = args;
    const [text, ...others] = stringsOf(format) ?? [];
    if (text === undefined || others.length > 0 || /%[^a-z%]*[[*]/.test(text))
      return machine.consumer.lose(args.flat());
    const pieces = text.split(/(%[^a-zA-Z%]*[a-zA-Z%])/).map((piece, index) => {
      if (index % 2 === 0) return literal(piece);
      if (piece === "%%") return literal("%");
      const operand = operands.shift();
      return operand && /^%[svd]$/.test(piece) ? operand : UNKNOWN;
    });
    return join(pieces, args.slice(1), machine);
  },
};

function keepingForm(change: (text: string) => string): Builtin {
  return ([value = NIL], { consumer }) =>
    stringsOf(value)?.flatMap((text) => literal(change(text))) ?? consumer.render(value, "printed");
}

/** A function that is worked out when its arguments are literal, as it may be building a key or a name. */
function folding(apply: (...texts: string[]) => string): Builtin {
  return (args, { consumer }) => {
    const options = args.slice(0, -1).map((arg) => (arg.length === 1 ? stringsOf(arg)?.[0] : undefined));
    const texts = stringsOf(args.at(-1) ?? NIL);
    const isKnown = texts && args.length === apply.length && options.every((option) => option !== undefined);
    if (!isKnown || [...options, ...texts].join().length > MAX_TEXT_LENGTH) return consumer.lose(args.flat());
    return distinct(texts.flatMap((text) => literal(apply(...options, text))));
  };
}

function join(pieces: readonly Value[], operands: readonly Value[], { consumer }: Machine): Value {
  const text = pieces.reduce(concatenate, literal(""));
  if (stringsOf(text)) return text;
  const sources = consumer.lose([...operands.flat(), ...pieces.flat()]);
  return union(
    text,
    sources.filter((atom) => atom.id !== UNKNOWN[0]?.id),
  );
}

/** What is known of the text of one value followed by another. It holds only literals and unknowns. */
export function concatenate(left: Value, right: Value): Value {
  const [lefts, rights] = [patternsOf(left), patternsOf(right)];
  if (lefts.length * rights.length > MAX_ALTERNATIVES) return UNKNOWN;
  return distinct(lefts.flatMap((first) => rights.flatMap((second) => joinPatterns(first, second))));
}

/** Rendered text always comes with an unknown that describes it. */
function patternsOf(value: Value): Pattern[] {
  const described = value.filter((atom) => atom.kind !== "rendered");
  return (described.length > 0 ? described : UNKNOWN).map(patternOf);
}

function joinPatterns(first: Pattern, second: Pattern): Value {
  const pieces = [...first.slice(0, -1), `${first.at(-1)}${second[0]}`, ...second.slice(1)];
  if (pieces.join().length > MAX_TEXT_LENGTH) return UNKNOWN;
  return pieces.length === 1 ? literal(pieces.join()) : unknownLike(pieces);
}
