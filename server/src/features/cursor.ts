import { type SourceFile, type Span, touches } from "../text/source.js";

export interface Cursor {
  readonly file: SourceFile;
  readonly offset: number;
}

export function isOn({ file, offset }: Cursor, span: Span | undefined): span is Span {
  return span?.file === file && touches(span, offset);
}
