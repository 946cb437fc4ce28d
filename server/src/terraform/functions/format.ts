import { toBool } from "../values/convert.js";
import { deepMarks, isWhollyKnown } from "../values/inspect.js";
import { listValue, stringValue } from "../values/make.js";
import { Text } from "../values/text.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { charactersOf } from "./characters.js";
import { encodeJson } from "./encoding/json.js";
import { Output } from "./encoding/output.js";
import { formatNumber, type Verb } from "./format-number.js";
import { defineFunction, type FunctionTable } from "./function.js";

export const formatFunctions: FunctionTable = {
  format: defineFunction([1, Infinity], (args) => args.stringResult(format(args, args.values.slice(1)))),

  formatlist: defineFunction([1, Infinity], (args) => {
    const columns = args.values.slice(1).map((value) => {
      if (value.kind === "unknown" && value.type?.kind !== "string") args.giveUp();
      return { value, items: value.kind === "list" ? args.items(value) : undefined };
    });
    const [length = 1, ...otherLengths] = new Set(columns.flatMap(({ items }) => items?.length ?? []));
    if (otherLengths.length > 0) args.reject("the lists differ in length");
    args.spend(length);
    let size = 0;
    const rows = Array.from({ length }, (_, row) => {
      const operands = columns.map(({ value, items }) => items?.[row] ?? value);
      const text = format(args, operands);
      args.reserve((size += text.length));
      return args.stringResult(text);
    });
    return listValue(rows, args.origin);
  }),
};

const VERB = /%%|%([0#+ -]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)/g;

function format(args: Arguments, operands: readonly Value[]): Text {
  const template = args.knownText(0);
  const parts: Text[] = [];
  let offset = 0;
  let next = 0;
  let used = 0;
  let size = 0;
  for (const found of template.chars.matchAll(VERB)) {
    const [whole, flags = "", width, precision, position, letter] = found;
    parts.push(template.slice(offset, letter === undefined ? found.index + 1 : found.index));
    offset = found.index + whole.length;
    if (letter === undefined) continue;

    if (position) next = Number(position) - 1;
    const operand = operands[next++] ?? args.reject("too few arguments for the format");
    used = Math.max(used, next);
    const verb: Verb = {
      letter,
      flags,
      width: Number(width ?? 0),
      precision: precision === undefined ? undefined : Number(precision),
    };
    args.reserve(size + verb.width + (verb.precision ?? 0));
    const text = formatOperand(args, verb, operand);
    args.spend(text.runs.length);
    size += text.length;
    parts.push(text.withMarks(template.slice(found.index, offset).marks));
  }
  if (used < operands.length) args.reject("too many arguments for the format");
  return Text.concat([...parts, template.slice(offset)]);
}

function formatOperand(args: Arguments, verb: Verb, operand: Value): Text {
  const { letter, flags, width, precision } = verb;
  const computed = (text: string | undefined) =>
    text === undefined
      ? Text.hole(args.unknownString([operand]))
      : Text.computed(text, args.origin, deepMarks(operand));
  const padded = (text: Text) => (width && !text.isKnown ? computed(undefined) : pad(args, verb, text));

  if (!/^[vtsqbdoxXeEfgG]$/.test(letter)) args.reject("the format has an unsupported verb");
  if (operand.kind === "null") {
    return letter === "v" ? padded(computed("null")) : args.reject("null cannot be formatted");
  }
  if (letter === "v" && (flags.includes("#") || operand.kind === "list" || operand.kind === "map")) {
    return operand.kind === "unknown" ? computed(undefined) : padded(asJson(args, operand));
  }
  if (letter === "v" && operand.kind === "number") {
    return padded(
      computed(formatNumber(operand, { letter: "g", flags: "", width: 0, precision: undefined })),
    );
  }
  if ("vsq".includes(letter)) {
    let text = args.text(operand);
    if (letter !== "v" && precision) {
      if (!text.isKnown) return computed(undefined);
      text = text.slice(0, charactersOf(text.chars).slice(0, precision).join("").length);
    }
    return padded(letter === "q" ? asJson(args, stringValue(args.rework(text), args.origin)) : text);
  }

  if (!isWhollyKnown(operand)) return computed(undefined);
  if (letter === "t") {
    return computed(String(toBool(operand) ?? args.reject("a bool is required")));
  }
  const number = args.number(operand);
  if ("bdoxX".includes(letter)) args.integer(number);
  return computed(formatNumber(number, verb));
}

function pad(args: Arguments, { flags, width }: Verb, text: Text): Text {
  const missing = width && width - charactersOf(text.chars).length;
  if (missing <= 0) return text;
  const padding = Text.computed((flags.includes("0") ? "0" : " ").repeat(missing), args.origin);
  return Text.concat(flags.includes("-") ? [text, padding] : [padding, text]);
}

function asJson(args: Arguments, value: Value): Text {
  const output = new Output(args);
  encodeJson(value, output);
  return output.text;
}
