import { knownString } from "../../terraform/values/inspect.js";
import type { Text } from "../../terraform/values/text.js";
import type { Range } from "../../text/source.js";
import type { ValuesNode } from "../values/node.js";
import type { SetLine } from "./line.js";
import { guessType, parseInt64, readUntil, type Token } from "./name.js";
import type { EntryError, EntryErrorCode } from "./outcome.js";

/** One `path=value` of a line. Offsets are in the line. */
export interface Statement {
  readonly steps: readonly Step[];
  readonly ending: Ending;
  /** The comma after the value. */
  readonly comma?: Text | undefined;
}

export type Step = KeyStep | IndexStep;

export interface KeyStep extends Range {
  readonly kind: "key";
  readonly key: string;
  readonly isKnown: boolean;
}

export interface IndexStep extends Range {
  readonly kind: "index";
  readonly index: bigint;
  readonly isKnown: boolean;
}

/** What follows the last step. All but `value` stand inside the map or list that `within` names. */
export type Ending =
  | { readonly kind: "value"; readonly node: ValuesNode; readonly exhausted: boolean }
  | { readonly kind: "end" | "unknown"; readonly within: "map" | "list" }
  | { readonly kind: "error"; readonly within: "map" | "list"; readonly error: EntryError };

const MAX_DOTS_IN_PROVIDER_2 = 30;
/** Provider 3 has no limit. What lies deeper than this is left unknown, to protect the stack. */
export const MAX_STEPS = 200;

/** Reads a line with the grammar of `helm --set`, as far as that does not depend on the values so far. */
export function readStatements(line: SetLine): Statement[] {
  const reader = new StatementReader(line);
  const statements = [];
  for (;;) {
    const statement = reader.read();
    statements.push(statement);
    if (statement.ending.kind !== "value" || reader.isExhausted) return statements;
  }
}

class StatementReader {
  #at = 0;
  #steps: Step[] = [];
  #comma: Text | undefined;

  constructor(private readonly line: SetLine) {}

  get isExhausted(): boolean {
    return this.#at >= this.line.text.length;
  }

  read(): Statement {
    this.#steps = [];
    this.#comma = undefined;
    const ending = this.#key(0);
    return { steps: this.#steps, ending, comma: this.#comma };
  }

  #key(dots: number): Ending {
    if (this.#steps.length > MAX_STEPS) return { kind: "unknown", within: "map" };
    const word = this.#word("=[,.");
    const isKnown = this.#isKnown(word);
    if (word.stop === undefined && word.text === "") return { kind: "end", within: "map" };
    if (word.stop === undefined || word.stop === ",") {
      // An unknown part can hold the missing `=`.
      if (!isKnown || this.#steps.some((step) => !step.isKnown)) return { kind: "unknown", within: "map" };
      const complaint = `key ${this.#quote(word)} has no value${word.stop ? " (cannot end with ,)" : ""}`;
      return this.#error("map", "key-without-value", word, complaint);
    }
    if (word.stop === "." && this.line.provider === 2 && dots >= MAX_DOTS_IN_PROVIDER_2) {
      const complaint = `value name nested level is greater than maximum supported nested level of ${dots}`;
      return this.#error("map", "too-deep", word, complaint);
    }
    const step: KeyStep = { kind: "key", key: word.text, isKnown, start: word.start, end: word.end };
    if (word.stop === "[") return this.#index(dots, step);
    this.#steps.push(step);
    return word.stop === "." ? this.#key(dots + 1) : this.#value();
  }

  /** Helm reads an index before it looks at what `owner` holds, so a bad one fails outside `owner`. */
  #index(dots: number, owner: Step): Ending {
    const word = this.#word("]");
    const range = { start: word.start - 1, end: this.#at };
    const index = word.stop ? parseInt64(word.text) : undefined;
    const isKnown = this.#isKnown(word);
    if (index === undefined && isKnown) {
      const reason = /^[-+]?\d+$/.test(word.text) ? "value out of range" : "invalid syntax";
      const detail = word.stop ? `strconv.Atoi: parsing ${this.#quote(word)}: ${reason}` : "EOF";
      const within = owner.kind === "key" ? "map" : "list";
      return this.#error(within, "bad-index", range, `error parsing index: ${detail}`);
    }
    this.#steps.push(owner);
    if (!word.stop || this.#steps.length > MAX_STEPS) return { kind: "unknown", within: "list" };
    return this.#item(dots, { kind: "index", index: index ?? 0n, isKnown, ...range });
  }

  #item(dots: number, step: IndexStep): Ending {
    if (step.index < 0n && this.line.provider === 2) {
      const complaint = `negative ${this.line.show(step, String(step.index))} index not allowed`;
      return this.#error("list", "negative-index", step, complaint);
    }
    const word = this.#word("[.=");
    if (!this.#isKnown(word)) return { kind: "unknown", within: "list" };
    if (word.text !== "") {
      const runes = `[${Array.from(word.text, (char) => `'${char}'`).join(" ")}]`;
      const complaint = `unexpected data at end of array index: ${this.line.show(word, runes)}`;
      return this.#error("list", "text-after-index", word, complaint);
    }
    if (word.stop === undefined) return { kind: "end", within: "list" };
    if (word.stop === "[") return this.#index(dots, step);
    this.#steps.push(step);
    return word.stop === "." ? this.#key(dots) : this.#value();
  }

  #value(): Ending {
    const exhausted = this.isExhausted;
    if (this.line.text.chars[this.#at] === "{") return this.#list();
    const word = this.#word(",");
    if (word.stop) this.#comma = this.line.slice({ start: word.end, end: this.#at });
    return { kind: "value", node: this.#scalar(word), exhausted };
  }

  #list(): Ending {
    const start = this.#at++;
    const items = [];
    for (let stop: string | undefined = ","; stop === ",";) {
      const word = this.#word(",}");
      items.push(this.#scalar(word));
      stop = word.stop;
      if (stop === undefined) return this.#unterminatedList({ start, end: this.#at });
    }
    const range = { start, end: this.#at };
    if (this.line.text.chars[this.#at] === ",")
      this.#comma = this.line.slice({ start: this.#at, end: ++this.#at });
    // An unknown item can hold commas of its own.
    const node: ValuesNode = { kind: "list", items, open: !this.#isKnown(range), ...this.#trace(range) };
    return { kind: "value", node, exhausted: false };
  }

  #unterminatedList(range: Range): Ending {
    if (!this.#isKnown(range)) return { kind: "value", node: this.#unknown(range), exhausted: false };
    const within = this.#steps.pop()?.kind === "index" ? "list" : "map";
    return this.#error(within, "unterminated-list", range, "list must terminate with '}'");
  }

  #scalar(word: Token): ValuesNode {
    const { type, kind } = this.line.entry;
    const text = this.line.slice(word);
    if (!text.isKnown) return this.#unknown(word);
    const value = kind !== "set_list" && knownString(type) === "string" ? word.text : guessType(word.text);
    if (type?.kind === "unknown" && value !== word.text) {
      return { kind: "unknown", text, holes: [type], ...this.#trace(word) };
    }
    return { kind: "scalar", value, text, ...this.#trace(word) };
  }

  #unknown(range: Range): ValuesNode {
    const text = this.line.slice(range);
    return { kind: "unknown", text, holes: text.holes, ...this.#trace(range) };
  }

  #trace(range: Range) {
    const { entry, valueStart, text } = this.line;
    const isWhole = range.start === valueStart && range.end === text.length;
    const marks = this.line.slice(range).marks;
    return { input: entry, span: this.line.spanOf(range), marks, from: isWhole ? entry.value : undefined };
  }

  #word(stops: string): Token {
    const word = readUntil(this.line.text.chars, this.#at, stops);
    this.#at = word.stop ? word.end + 1 : word.end;
    return word;
  }

  #isKnown(range: Range): boolean {
    return this.line.text.isKnown || this.line.slice(range).isKnown;
  }

  #quote(word: Token): string {
    return this.line.show(word, JSON.stringify(word.text));
  }

  #error(within: "map" | "list", code: EntryErrorCode, range: Range, complaint: string): Ending {
    return { kind: "error", within, error: this.line.error(code, range, complaint) };
  }
}
