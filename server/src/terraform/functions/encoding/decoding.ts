import type { Range } from "../../../text/source.js";
import { normalized } from "../../evaluate/normalize.js";
import { unknownValue } from "../../values/make.js";
import { Mark, type Marks } from "../../values/marks.js";
import { HOLE, Text } from "../../values/text.js";
import type { Origin, UnknownValue } from "../../values/value.js";
import type { Arguments } from "../arguments.js";

/** The message must not quote the text, which may be a secret. */
export class Undecodable extends Error {
  constructor(
    message: string,
    /** False where Terraform's parser may accept what tfhelm's does not. */
    readonly isCertain = true,
  ) {
    super(message);
  }
}

/** Text that is being decoded, and the way from offsets in it back to sources and marks. */
export class Decoding {
  /** The marks that all of the text has, which are those of each collection in it. */
  readonly marks: Marks;

  constructor(
    readonly text: Text,
    readonly args: Arguments,
  ) {
    this.marks = text.runs.reduce((marks, run) => (run.text ? marks & run.marks : marks), text.marks);
  }

  slice({ start, end }: Range): Text {
    const text = this.text.slice(start, end);
    this.args.spend(1 + (text.runs.length >> 2));
    return text;
  }

  originOf(range: Range): Origin {
    return this.slice(range).span ?? this.args.origin;
  }

  /** What an unknown part that stands for a whole value decodes to. */
  unknownAt(range: Range): UnknownValue {
    const { holes, marks } = this.slice(range);
    const [hole] = holes;
    return { ...unknownValue(hole?.origin ?? this.args.origin, holes), marks, reference: hole?.reference };
  }

  /** The string `decoded`, with the sources, marks and holes of the text that it was read from. */
  traced(decoded: string, range: Range): Text {
    const source = this.slice(range);
    if (source.chars === decoded) return source;
    const holes = [...source.entries()].filter(([, run]) => run.hole);
    const pieces = holes.length > 0 ? decoded.split(HOLE) : [decoded];
    if (pieces.length !== holes.length + 1) throw new Undecodable("an unknown part is not in a value", false);
    let start = 0;
    const texts = pieces.flatMap((piece, index) => {
      const [end, run] = holes[index] ?? [source.length];
      const lines = traceLines(piece, source.slice(start, end));
      start = end + 1;
      return run ? [...lines, new Text([run])] : lines;
    });
    return normalized(Text.concat(texts).withMarks(source.marks & Mark.assumed));
  }

  /** Like `traced`, for a string in quotes. Its escapes differ from the file's, so it is not for rewriting. */
  tracedQuoted(decoded: string, { start, end }: Range): Text {
    const { runs } = this.traced(decoded, { start: start + 1, end: end - 1 });
    const text = new Text(runs.map((run) => ({ ...run, quoting: undefined })));
    if (text.length > 0) return text;
    return Text.computed("", this.originOf({ start, end }), this.slice({ start, end }).marks);
  }
}

/** Lines that escapes or folding have changed point at all of the source. */
function traceLines(decoded: string, source: Text): Text[] {
  const { span, marks } = source;
  let cursor = 0;
  return (decoded.match(/[^\n]+\n?|\n/g) ?? []).map((line) => {
    const found = cursor < 0 ? -1 : source.chars.indexOf(line, cursor);
    cursor = found < 0 ? -1 : found + line.length;
    return found < 0 ? Text.computed(line, span, marks) : source.slice(found, cursor);
  });
}
