import {
  distinct,
  type Form,
  mayHoldTemplate,
  type Rendered,
  rendered,
  UNKNOWN,
  type Value,
} from "./abstract-value.js";
import type { Consumption, Site } from "./chart-reads.js";
import type { Heap } from "./heap.js";

/** Records what happens to the user's values at the action that is being interpreted. */
export class Consumer {
  site: Site = { file: "", offset: 0 };

  constructor(private readonly heap: Heap) {}

  /** For uses that look at the value itself and not into it. */
  touch(value: Value, consumption: Consumption): void {
    for (const atom of this.heap.layers(value)) {
      if (atom.kind === "reference") {
        atom.node.record(consumption, this.site);
        if (consumption.kind !== "ranged") atom.node.emptinessMatters = true;
      } else if (atom.kind === "rendered") {
        const isAsWritten = atom.form === "printed" && consumption.kind === "compared";
        atom.node.record(isAsWritten ? consumption : { kind: "other" }, this.site, atom.without);
      }
    }
  }

  /** For `default` and the like, which choose by emptiness and hand the value on. */
  weigh(value: Value): void {
    for (const atom of this.heap.layers(value)) {
      if (atom.kind === "reference") atom.node.emptinessMatters = true;
      else if (atom.kind === "rendered") atom.node.open = true;
    }
  }

  /** The text that the value turns into. */
  render(value: Value, form: Form): Value {
    const carried = this.heap.leaves(value).flatMap((atom): Value => {
      if (atom.kind === "reference") return [rendered(atom, form, this.site)];
      if (atom.kind === "rendered") return [this.renderAgain(atom, form)];
      return mayHoldTemplate(atom) ? [atom] : [];
    });
    return distinct([...UNKNOWN, ...carried]);
  }

  private renderAgain(atom: Rendered, form: Form): Rendered {
    if (atom.isParsed) return rendered(atom, form === "dumped" ? atom.form : "other", atom.site);
    if (form === "printed") return atom;
    // What was printed is a string, and a dump keeps it one.
    const isQuoted = atom.form === "printed" && form !== "other";
    return rendered(atom, isQuoted ? "quoted" : "other", atom.site);
  }

  /** The text has reached the output. */
  emit(text: Value): void {
    for (const atom of text) {
      if (atom.kind === "rendered") atom.node.record({ kind: atom.form }, atom.site, atom.without);
    }
  }

  /** All of the value matters, but in a way that says nothing of its shape. */
  depend(value: Value): void {
    for (const atom of this.heap.leaves(value)) if ("node" in atom) atom.node.open = true;
  }

  /** Gives up on the value: all of it may matter. Returns what a function of it may be. */
  lose(value: Value): Value {
    const text = this.render(value, "other");
    this.emit(text);
    return text;
  }
}
