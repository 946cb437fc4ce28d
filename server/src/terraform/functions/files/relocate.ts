import type { SourceFile, Span } from "../../../text/source.js";
import { isVerbatim, type Run, Text } from "../../values/text.js";
import type { Origin, UnknownValue, Value } from "../../values/value.js";

/**
 * A template held in a string is parsed from a `copy` that exists nowhere. This points all that was
 * rendered from the copy back at the sources of the `original`, and brings back its marks and holes.
 */
export function relocate(rendered: Value, copy: SourceFile, original: Text, fallback: Origin): Value {
  const done = new Map<Value, Value>();

  const place = (span: Span): Origin =>
    span.file === copy ? (original.slice(span.start, span.end).span ?? fallback) : span;

  const moveUnknown = (unknown: UnknownValue): UnknownValue => {
    const { failure, origin, inputs, alternatives } = unknown;
    const isOwnFailure = failure?.at.file === copy;
    return {
      ...unknown,
      origin: place(origin),
      failure: isOwnFailure ? { ...failure, at: place(failure.at) } : failure,
      inputs: isOwnFailure ? undefined : inputs,
      alternatives: alternatives?.map(move),
    };
  };

  const moveRun = (run: Run): readonly Run[] => {
    const via = run.via?.map((passage) =>
      passage.span.file === copy
        ? { span: place(passage.span), expression: place(passage.expression), value: move(passage.value) }
        : passage,
    );
    if (run.hole) return [{ ...run, via, span: run.span && place(run.span), hole: moveUnknown(run.hole) }];
    if (run.span?.file !== copy) return [{ ...run, via }];
    const source = original.slice(run.span.start, run.span.end).withMarks(run.marks);
    if (isVerbatim(run)) return source.runs;
    return [{ text: run.text, marks: source.marks, span: source.span ?? fallback, via }];
  };

  function move(value: Value): Value {
    let moved = done.get(value);
    if (moved) return moved;
    if (value.kind === "unknown") moved = moveUnknown(value);
    else {
      moved = { ...value, origin: place(value.origin), alternatives: value.alternatives?.map(move) };
      if (moved.kind === "string") moved = { ...moved, text: new Text(moved.text.runs.flatMap(moveRun)) };
    }
    done.set(value, moved);
    return moved;
  }

  return move(rendered);
}
