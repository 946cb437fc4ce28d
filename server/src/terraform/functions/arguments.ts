import type { Budget } from "../evaluate/budget.js";
import { deepMarks, isWhollyKnown } from "../values/inspect.js";
import { invalidValue, stringValue, unknownValue, withMarks } from "../values/make.js";
import { Mark, type Marks } from "../values/marks.js";
import { toNumberValue, toText } from "../values/primitive.js";
import { Text } from "../values/text.js";
import { unify } from "../values/unify.js";
import type { ListValue, MapValue, NumberValue, Origin, UnknownValue, Value } from "../values/value.js";

/**
 * Reads a call's arguments as the types that a function needs. A read that cannot be done ends the call
 * with an unknown or invalid result, so a function's body is only its ordinary case.
 */
export class Arguments {
  /** What the whole result inherits from the reads so far. Text and members carry their own marks. */
  marks: Marks = Mark.none;

  constructor(
    readonly name: string,
    readonly values: readonly Value[],
    readonly origin: Origin,
    readonly budget: Budget,
  ) {}

  at(index: number): Value {
    return this.values[index] ?? this.reject("too few arguments");
  }

  /** May have holes, or be one. */
  text(argument: number | Value): Text {
    return toText(this.#resolve(argument)) ?? this.reject("a string is required");
  }

  knownText(argument: number | Value): Text {
    const text = this.text(argument);
    return text.isKnown ? text : this.giveUp();
  }

  /** For a string that the whole result depends on. */
  string(argument: number | Value): string {
    const text = this.knownText(argument);
    this.marks |= text.marks;
    return text.chars;
  }

  number(argument: number | Value): NumberValue {
    return toNumberValue(this.known(argument)) ?? this.reject("a number is required");
  }

  integer(argument: number | Value): number {
    const { value } = this.number(argument);
    return Number.isInteger(value) ? value : this.reject("a whole number is required");
  }

  /** For a value that the whole result depends on, to any depth. */
  known(argument: number | Value): Value {
    const value = this.#resolve(argument);
    if (!isWhollyKnown(value)) this.giveUp();
    this.marks |= deepMarks(value);
    return value;
  }

  /** A list, tuple or set, which may have a `rest`. Its items take its marks. */
  partialList(argument: number | Value): ListValue {
    const list = this.#collection(argument);
    if (list.kind !== "list") return this.reject("a list is required");
    return list.marks ? { ...list, items: list.items.map((item) => withMarks(item, list.marks)) } : list;
  }

  /** Every item of a list, tuple or set. Some may be unknown. */
  items(argument: number | Value): readonly Value[] {
    const list = this.partialList(argument);
    return list.rest?.length ? this.giveUp() : list.items;
  }

  /** Like `items`, for functions that refuse a set. */
  orderedItems(argument: number | Value): readonly Value[] {
    if (this.partialList(argument).isSet) this.reject("a set has no order");
    return this.items(argument);
  }

  /** A map or object, which may have a `rest`. Its members take its marks. */
  partialMap(argument: number | Value): MapValue {
    const map = this.#collection(argument);
    if (map.kind !== "map") return this.reject("a map is required");
    if (!map.marks) return map;
    const members = new Map(map.members);
    for (const [key, member] of members) {
      members.set(key, { ...member, value: withMarks(member.value, map.marks) });
    }
    return { ...map, members };
  }

  /** A map or object whose keys are all known. */
  map(argument: number | Value): MapValue {
    const map = this.partialMap(argument);
    return map.rest?.length ? this.giveUp() : map;
  }

  /** An unknown string that this call makes. */
  unknownString(inputs: readonly Value[]): UnknownValue {
    return { ...unknownValue(this.origin, inputs), type: { kind: "string" } };
  }

  /** The text with each hole replaced by what this call makes of it. */
  rework(text: Text): Text {
    if (text.isKnown) return text;
    return new Text(
      text.runs.flatMap((run) =>
        run.hole ? Text.hole(this.unknownString([withMarks(run.hole, run.marks)])).runs : run,
      ),
    );
  }

  stringResult(text: Text): Value {
    const hole = text.length === 1 ? text.holes[0] : undefined;
    return hole ? withMarks(hole, text.marks) : stringValue(text, this.origin);
  }

  /** Converted to one type, as the items of a list must be. */
  unified(values: readonly Value[]): readonly Value[] {
    return unify(values) ?? this.reject("the values have no type in common");
  }

  /** Call it before building a string. */
  reserve(length: number): void {
    const failure = this.budget.checkLength(length, this.origin);
    if (failure) throw new EarlyResult(failure);
  }

  /** Call it before the work, with the number of elements that it will make. */
  spend(steps: number): void {
    const failure = this.budget.spend(steps, this.origin);
    if (failure) throw new EarlyResult(failure);
  }

  giveUp(): never {
    throw new EarlyResult(unknownValue(this.origin, this.values));
  }

  /** The complaint must not quote a value, which may be a secret. */
  reject(complaint: string): never {
    throw new EarlyResult(invalidValue(this.origin, `${this.name}: ${complaint}`, this.values));
  }

  #resolve(argument: number | Value): Value {
    return typeof argument === "number" ? this.at(argument) : argument;
  }

  #collection(argument: number | Value): Value {
    const value = this.#resolve(argument);
    if (value.kind === "unknown") this.giveUp();
    this.marks |= value.marks & ~Mark.sensitive;
    return value;
  }
}

export class EarlyResult extends Error {
  constructor(readonly result: Value) {
    super("A function ended early.");
  }
}
