import {
  currentSerial,
  distinct,
  literal,
  matchesPattern,
  mayHoldTemplate,
  patternOf,
  signatureOf,
  stringsOf,
  union,
  UNKNOWN,
  type Atom,
  type Value,
} from "./abstract-value.js";
import type { Site } from "./chart-reads.js";
import { Consumer } from "./consumer.js";
import type { Defaults } from "./defaults.js";
import { uniqueDemands } from "./demands.js";
import type { Outcome, Runtime } from "./evaluator.js";
import { Frame } from "./frame.js";
import type { Heap } from "./heap.js";
import { Interpreter } from "./interpreter.js";
import type { Library, Routine } from "./library.js";

const MAX_REENTRIES = 3;
const STEPS_PER_RUN = 50;
const MAX_DEMANDS = 500;

/** Bitnami's helpers for "a string or a map, either with template text", by the key of their argument. */
const DUMPING_HELPERS = new Map([
  ["common.tplvalues.render", "value"],
  ["common.tplvalues.merge", "values"],
  ["common.tplvalues.merge-overwrite", "values"],
]);

/** Runs templates on behalf of `include` and `tpl`, once for each distinct argument. */
export class Runner implements Runtime {
  readonly consumer: Consumer;
  private readonly outcomes = new Map<string, Outcome>();
  private readonly running: Routine[] = [];

  constructor(
    readonly heap: Heap,
    private readonly library: Library,
    private readonly defaults: Defaults,
  ) {
    this.consumer = new Consumer(heap);
  }

  include(name: Value, context: Value): Outcome {
    this.consumer.lose(name);
    const names = stringsOf(name);
    const dumpedKey = names?.length === 1 ? DUMPING_HELPERS.get(names.join()) : undefined;
    if (dumpedKey) return this.dumpAndExpand(context, dumpedKey);
    const found = name
      .filter((atom) => atom.kind !== "rendered")
      .map((atom) => this.library.find(patternOf(atom)));
    const mayBeElsewhere =
      !this.library.isComplete && (!names || found.some((routines) => routines.length === 0));
    if (mayBeElsewhere) this.consumer.lose(context);
    const outcomes = [...new Set(found.flat())].map((routine) => this.run(routine, context));
    const [only] = outcomes;
    if (only && outcomes.length === 1 && names && !mayBeElsewhere) return only;
    return eitherOf(outcomes, names && outcomes.length > 0 && !mayBeElsewhere ? [] : UNKNOWN);
  }

  /** Followed as written, these helpers would hide that the value keeps its type. */
  private dumpAndExpand(argument: Value, key: string): Outcome {
    const { heap, consumer } = this;
    const scope = heap.field(argument, "scope");
    const context = heap.field(argument, "context");
    const text = heap.leaves(heap.field(argument, key));
    const dumped = consumer.render(
      text.filter((atom) => atom.kind !== "rendered"),
      "dumped",
    );
    return this.tpl(
      union(
        dumped,
        text.filter((atom) => atom.kind === "rendered"),
      ),
      union(context, scope),
    );
  }

  tpl(text: Value, context: Value): Outcome {
    const printed = this.consumer.render(text, "printed");
    const outcomes = [...new Set(printed.flatMap((atom) => this.templateTextsOf(atom)))].flatMap((source) => {
      const routine = this.library.parseText(source);
      if (routine) return [this.run(routine, context)];
      // A fragment, which becomes a template only together with other text.
      if (/Values|include|template/.test(source)) this.consumer.lose(context);
      return [];
    });
    const plain = stringsOf(text)?.filter((source) => !source.includes("{{"));
    if (plain?.length === text.length) return { output: plain.flatMap(literal), demands: [] };
    return eitherOf(
      outcomes,
      printed.filter((atom) => !mayHoldTemplate(atom)),
    );
  }

  private templateTextsOf(atom: Atom): readonly string[] {
    if (atom.kind === "rendered") return this.defaults.templateTextsAt(atom.node);
    if (atom.kind !== "files") return mayHoldTemplate(atom) ? [patternOf(atom).join("\0")] : [];
    return [...atom.chart.files]
      .filter(([path]) => !/^(templates\/|values\.yaml$)/.test(path) && matchesPattern(atom.pattern, path))
      .map(([, file]) => file.text())
      .filter((source) => source.includes("{{"));
  }

  run(routine: Routine, context: Value): Outcome {
    const { heap, consumer } = this;
    const signature = signatureOf(context);
    heap.spend(1 + (signature.length >> 4));
    const key = `${routine.id} ${heap.sharedChanges} ${signature}`;
    const known = this.outcomes.get(key);
    if (known) return known;
    heap.spend(STEPS_PER_RUN);
    if (this.running.filter((other) => other === routine).length >= MAX_REENTRIES) {
      // The outer rounds have shown what it reads from a context.
      return { output: consumer.lose(heap.leaves(context, (dict) => !dict.isContext)), demands: [] };
    }
    const [caller, oldestBefore, firstSerial] = [consumer.site, heap.oldestChanged, currentSerial()];
    const { file } = routine;
    const frame = new Frame(context, (offset): Site => (file === undefined ? caller : { file, offset }));
    heap.oldestChanged = Infinity;
    this.running.push(routine);
    new Interpreter(this, frame).run(routine.body);
    this.running.pop();
    const outcome = { output: frame.output(), demands: uniqueDemands(frame.demands).slice(0, MAX_DEMANDS) };
    // One that changed its argument must run again for the next caller.
    if (heap.oldestChanged > firstSerial) this.outcomes.set(key, outcome);
    heap.oldestChanged = Math.min(oldestBefore, heap.oldestChanged);
    consumer.site = caller;
    return outcome;
  }
}

/** It is not known which of them runs, so none of their demands is sure. */
function eitherOf(outcomes: readonly Outcome[], otherOutput: Value): Outcome {
  return {
    output: distinct([...otherOutput, ...outcomes.flatMap(({ output }) => output)]),
    demands: outcomes.flatMap(({ demands }) =>
      demands.map((demand) => ({ ...demand, guards: [undefined, ...demand.guards] })),
    ),
  };
}
