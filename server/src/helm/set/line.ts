import { toText } from "../../terraform/values/convert.js";
import { deepMarks, knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import { Text } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";
import type { Range, Span } from "../../text/source.js";
import { isSecretEntry, type ProviderMajor, type SetEntry } from "./entry.js";
import type { EntryError, EntryErrorCode } from "./outcome.js";

/** An entry as the one string that the provider parses, in which nothing marks where the name ends. */
export class SetLine {
  readonly text: Text;
  readonly isLiteral: boolean;
  readonly valueStart: number;

  constructor(
    readonly entry: SetEntry,
    readonly value: Text,
    readonly provider: ProviderMajor,
  ) {
    this.isLiteral = provider === 3 && knownString(entry.type) === "literal";
    const separator = Text.computed(this.isLiteral ? ": " : "=");
    this.text = Text.concat([entry.name, separator, value]);
    this.valueStart = entry.name.length + separator.length;
  }

  /** A slice without the marks that empty runs of the neighbouring part would bring. */
  slice({ start, end }: Range): Text {
    if (start >= this.valueStart) return this.value.slice(start - this.valueStart, end - this.valueStart);
    return end <= this.entry.name.length ? this.entry.name.slice(start, end) : this.text.slice(start, end);
  }

  spanOf(range: Range): Span {
    const inValue = range.start >= this.valueStart;
    const part = inValue ? this.value : this.entry.name;
    const whole = part.span ?? (inValue ? this.entry.value.origin : this.entry.object.origin);
    const end = inValue ? range.end : Math.min(range.end, part.length);
    return (end > range.start ? this.slice({ start: range.start, end }).span : undefined) ?? whole;
  }

  /** Text of the line for a message, which must not give a secret away. */
  show(range: Range, shown: string): string {
    const sensitive =
      (range.end > this.valueStart && hasMark(this.value, Mark.sensitive)) ||
      (range.start < this.valueStart && hasMark(this.entry.name, Mark.sensitive));
    return sensitive ? MASK : shown;
  }

  /** A parse error, in the words that the provider puts around Helm's. */
  error(code: EntryErrorCode, range: Range, complaint: string): EntryError {
    const { name, kind } = this.entry;
    const key = this.show({ start: 0, end: name.length }, JSON.stringify(name.chars));
    const written = kind === "set_list" ? this.value.chars.replace(/^\{(.*)\}$/s, "$1") : this.value.chars;
    const value = hasMark(this.value, Mark.sensitive) ? MASK : written;
    const message = this.isLiteral
      ? `Key ${key} with literal value ${value}: ${complaint}`
      : this.provider === 2
        ? `failed parsing key ${key} with value ${value}, ${complaint}`
        : `Failed parsing key ${key} with value ${value}: ${complaint}`;
    return { code, message, crash: false, ...this.#place(range) };
  }

  crash(code: EntryErrorCode, range: Range, complaint: string): EntryError {
    return { code, message: `panic: ${complaint}`, crash: true, ...this.#place(range) };
  }

  #place(range: Range): Pick<EntryError, "part" | "offset" | "span"> {
    const span = this.spanOf(range);
    return range.start >= this.valueStart
      ? { part: "value", offset: range.start - this.valueStart, span }
      : { part: "name", offset: range.start, span };
  }
}

/** Undefined when Terraform cannot convert the value. */
export function lineOf(entry: SetEntry, provider: ProviderMajor): SetLine | undefined {
  const text = entry.kind === "set_list" ? listText(entry.value, provider) : scalarText(entry.value);
  const isSecret = isSecretEntry(entry);
  const marks = entry.value.marks | entry.object.marks | (isSecret ? Mark.sensitive : Mark.none);
  return text && new SetLine(entry, text.withMarks(marks), provider);
}

function scalarText(value: Value): Text | undefined {
  if (value.kind === "null") return Text.computed("", value.origin, value.marks);
  return value.kind === "unknown" ? Text.hole(value) : toText(value)?.withMarks(value.marks);
}

function listText(value: Value, provider: ProviderMajor): Text | undefined {
  const items =
    value.kind === "list"
      ? [...value.items, ...(value.rest ?? [])]
      : value.kind === "unknown"
        ? [value]
        : undefined;
  if (!items) return undefined;
  const punctuation = (char: string) =>
    Text.computed(char, value.origin, items.length > 0 ? Mark.none : deepMarks(value));
  const parts = [];
  for (const item of items) {
    const text = scalarText(item);
    if (!text) return undefined;
    if (item.kind === "null" || (provider === 2 && text.length === 0)) continue;
    parts.push(punctuation(","), text);
  }
  return Text.concat([punctuation("{"), ...parts.slice(1), punctuation("}")]);
}
