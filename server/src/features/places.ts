import { SourceFile, type Span } from "../text/source.js";

/** Turns an absolute path into what the reader knows it by. */
export type ShowPath = (file: string) => string;

/** As in `main.tf:12`. */
export function fileAndLine({ file, start }: Span, show: ShowPath): string {
  return `${show(file.path)}:${file.positionAt(start).line + 1}`;
}

/** The place of what concerns a whole file or folder. */
export function startOf(path: string): Span {
  return new SourceFile(path, "").span({ start: 0, end: 0 });
}
