import {
  ANY_TEXT,
  files,
  literal,
  mapAtoms,
  NIL,
  patternOf,
  truthOf,
  union,
  UNKNOWN,
  type Value,
} from "./abstract-value.js";
import type { Demand } from "./demands.js";
import type { Frame } from "./frame.js";
import type { Machine } from "./functions/builtin.js";
import { applyFunction } from "./functions/index.js";
import { guardsOf, plainValueOf, soleNodeOf } from "./guards.js";
import type { Expression } from "./template/syntax.js";

export interface Runtime extends Machine {
  include(name: Value, context: Value): Outcome;
  tpl(text: Value, context: Value): Outcome;
}

export interface Outcome {
  readonly output: Value;
  readonly demands: readonly Demand[];
}

/** Evaluates the expressions of one running template. */
export class Evaluator {
  constructor(
    private readonly runtime: Runtime,
    private readonly frame: Frame,
  ) {}

  evaluate(expression: Expression): Value {
    switch (expression.kind) {
      case "literal":
        return Number.isNaN(expression.value) ? UNKNOWN : literal(expression.value);
      case "variable":
        return this.frame.get(expression.name);
      case "field":
        return this.field(this.evaluate(expression.of), expression.name);
      case "method":
        return this.method(this.evaluate(expression.of), expression.name, this.evaluateAll(expression.args));
      case "call":
        return this.call(expression.name, expression.args);
      case "assign": {
        const value = this.evaluate(expression.value);
        for (const name of expression.names) {
          if (expression.declares) this.frame.declare(name, value);
          else this.frame.assign(name, value);
        }
        return value;
      }
    }
  }

  private evaluateAll(expressions: readonly Expression[]): Value[] {
    return expressions.map((expression) => this.evaluate(expression));
  }

  private field(of: Value, name: string): Value {
    // `.Values` has these two methods.
    if (name === "AsMap") return of;
    if (name === "YAML")
      return union(this.runtime.consumer.render(of, "dumped"), this.runtime.heap.field(of, name));
    return this.runtime.heap.field(of, name);
  }

  private method(of: Value, name: string, args: readonly Value[]): Value {
    const { heap, consumer } = this.runtime;
    consumer.lose(args.flat());
    return mapAtoms(heap.layers(of), (atom) => {
      if (atom.kind !== "files") return consumer.lose([atom]);
      return mapAtoms(args[0] ?? UNKNOWN, (path) => {
        const pattern = patternOf(path);
        if (name !== "Glob") return files(atom.chart, pattern);
        const glob = pattern.join("*");
        return files(atom.chart, /[{[\\]/.test(glob) ? ANY_TEXT : glob.split(/[*?]+/));
      });
    });
  }

  private call(name: string, expressions: readonly Expression[]): Value {
    if (name === "and" || name === "or") return this.shortCircuit(expressions, name === "and");
    const { runtime, frame } = this;
    const args = this.evaluateAll(expressions);
    const [first = NIL, second = NIL] = args;
    if (name === "include" || name === "tpl") {
      const { output, demands } = runtime[name](first, second);
      runtime.heap.spend(demands.length);
      for (const demand of demands)
        frame.demands.push({ ...demand, guards: [...frame.guards, ...demand.guards] });
      return output;
    }
    if (name !== "required" && name !== "fail") return applyFunction(name, args, runtime);
    runtime.consumer.lose(first);
    const demand = { message: messageOf(first), guards: frame.guards };
    if (name === "fail") {
      frame.demands.push({ kind: name, ...demand });
      return literal("");
    }
    const node = soleNodeOf(this.unexpanded(expressions[1]) ?? second, runtime.heap);
    if (node) frame.demands.push({ kind: name, node, ...demand });
    runtime.consumer.weigh(second);
    return second;
  }

  /** The argument of `tpl .Values.name .`, which is empty when that is. */
  private unexpanded(expression: Expression | undefined): Value | undefined {
    const text = expression?.kind === "call" && expression.name === "tpl" ? expression.args[0] : undefined;
    return text && plainValueOf(text, { frame: this.frame, heap: this.runtime.heap });
  }

  /** `and` goes on while its arguments are true, `or` while they are false; each gives the one that it stopped at. */
  private shortCircuit(expressions: readonly Expression[], goesOnWhen: boolean): Value {
    const { frame } = this;
    const { heap, consumer } = this.runtime;
    const outerGuards = frame.guards;
    let result: Value = [];
    for (const [index, expression] of expressions.entries()) {
      const value = this.evaluate(expression);
      const isLast = index === expressions.length - 1;
      if (!isLast) consumer.touch(value, { kind: "tested" });
      // An empty value from `and` holds nothing, but it does keep the result from being sure.
      const stops = value.filter((atom) => truthOf([atom]) !== goesOnWhen);
      const isEmpty = goesOnWhen && truthOf(stops) === undefined && stops.length > 0;
      result = union(result, isLast ? value : isEmpty ? UNKNOWN : stops);
      if (isLast || truthOf(value) === !goesOnWhen) break;
      frame.guards = [
        ...frame.guards,
        ...guardsOf(expression, goesOnWhen, { frame, heap, site: consumer.site }),
      ];
    }
    frame.guards = outerGuards;
    return result.length > 0 ? result : UNKNOWN;
  }
}

function messageOf(value: Value): string | undefined {
  const [only, ...others] = value.filter((atom) => atom.kind !== "rendered");
  const text = only && others.length === 0 ? patternOf(only).join("…").trim() : "";
  return /\p{L}/u.test(text) ? text : undefined;
}
