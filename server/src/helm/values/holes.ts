import { possibleValues } from "../../terraform/values/inspect.js";
import { HOLE, Text } from "../../terraform/values/text.js";
import type { UnknownValue } from "../../terraform/values/value.js";
import { lineStart, type Range } from "../../text/source.js";
import type { YamlFault } from "../../text/yaml/syntax.js";

/** An unknown part that stands for any number of whole lines. */
export interface Gap {
  readonly offset: number;
  /** Its lines are taken to be indented at least this far. */
  readonly column: number;
}

/** Where the unknown parts of a YAML text are, and what they can change. */
export class Holes {
  /** The text to parse: as long as the original, with a line break in place of each gap. */
  readonly source: string;
  readonly #offsets: number[] = [];
  readonly #gaps: Gap[] = [];
  /** Gaps, and holes that start a line: both can bring indentation. */
  readonly #structural: number[] = [];

  constructor(text: Text) {
    let source = "";
    // The current line so far, while it holds nothing but indentation.
    let indentation: string | undefined = "";
    for (const [offset, { text: chars, hole }] of text.entries()) {
      const shape = hole && shapeOf(hole, text.chars, offset, indentation !== undefined);
      if (hole) this.#offsets.push(offset);
      if (hole && (shape === "lines" || indentation !== undefined)) this.#structural.push(offset);
      if (shape === "lines") {
        // The break goes before the indentation, which what follows on the line then keeps.
        const kept: string = indentation ?? "";
        this.#gaps.push({ offset, column: kept.length });
        source = kept ? `${source.slice(0, -kept.length)}\n${kept}` : `${source}\n`;
        indentation = kept;
        continue;
      }
      source += chars;
      const lastLine = chars.lastIndexOf("\n") + 1;
      const before: string | undefined = lastLine > 0 ? "" : indentation;
      const added = chars.slice(lastLine);
      indentation = before !== undefined && /^ *$/.test(added) ? before + added : undefined;
    }
    this.source = source;
  }

  anyIn({ start, end }: Range): boolean {
    return this.#offsets.some((offset) => start <= offset && offset < end);
  }

  gapsIn({ start, end }: Range): Gap[] {
    return this.#gaps.filter(({ offset }) => start <= offset && offset < end);
  }

  /** Whether something unknown before `offset` can have changed which map or list the text there is in. */
  canReshape(offset: number): boolean {
    const last = this.#structural.findLast((each) => each <= offset);
    // A key at the left margin starts afresh.
    return last !== undefined && !/\n[\w"'].*\n/.test(this.source.slice(last + 1, offset));
  }

  /** Whether other text in the holes could make the fault go away. */
  canMend({ dependsOn, offset }: YamlFault): boolean {
    const start = lineStart(this.source, dependsOn.start);
    return this.anyIn({ start, end: dependsOn.end + 1 }) || this.canReshape(offset);
  }
}

const BLANK_TO_LINE_END = new RegExp(`[ \\t${HOLE}]*(?:[\\r\\n]|$)|[ \\t]+#`, "y");

function shapeOf(hole: UnknownValue, chars: string, offset: number, startsLine: boolean): "lines" | "inline" {
  BLANK_TO_LINE_END.lastIndex = offset + 1;
  const endsLine = BLANK_TO_LINE_END.test(chars);
  if (startsLine && endsLine) return "lines";
  // A directive with `~` takes the line breaks around it into its branches.
  const branches = branchTexts(hole).filter((text) => text.chars.trim() !== "");
  const all = (pattern: RegExp) => branches.length > 0 && branches.every((text) => pattern.test(text.chars));
  const opensLine = startsLine || all(/^[ \t]*\r?\n/);
  return opensLine && (endsLine || all(new RegExp(`\\n[ ${HOLE}]*$`))) ? "lines" : "inline";
}

function branchTexts(hole: UnknownValue): Text[] {
  return possibleValues(hole).flatMap((value) => (value.kind === "string" ? [value.text] : []));
}

/** The text with one branch in place of each hole that can span lines. A branch that is lacking stays unknown. */
export function withBranch(text: Text, branch: number): Text {
  return new Text(
    text.runs.flatMap((run) => {
      const chosen = run.hole?.alternatives?.[branch];
      if (!run.hole || chosen?.kind !== "string") return run;
      if (!branchTexts(run.hole).some(({ chars }) => chars.includes("\n"))) return run;
      const { runs } = withBranch(chosen.text, branch).withMarks(chosen.marks | run.marks);
      return runs.map((inner) => ({ ...inner, via: [...(run.via ?? []), ...(inner.via ?? [])] }));
    }),
  );
}
