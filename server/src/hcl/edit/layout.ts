import type { SourceFile } from "../../text/source.js";

/**
 * Fits text written with "\n" and two-space indents to a place in a file. The first line is left for the
 * caller to indent; the others start from `indent`.
 */
export function adaptText(
  file: SourceFile,
  offset: number,
  text: string,
  indent = file.indentAt(offset),
): string {
  if (!text.includes("\n")) return text;
  const unit = indentUnit(file);
  let heredoc: { readonly marker: string; readonly isIndented: boolean } | undefined;
  const lines = text.split(/\r?\n/).map((line, index) => {
    if (heredoc) {
      // Indentation is content here, apart from the margin that `<<-` strips.
      const adapted = heredoc.isIndented && line.trim() ? indent + line : line;
      if (line.trim() === heredoc.marker) heredoc = undefined;
      return adapted;
    }
    const [, dash, marker] = /<<(-?)([\w-]+)$/.exec(line) ?? [];
    if (marker) heredoc = { marker, isIndented: dash === "-" };
    if (index === 0 || line === "") return line;
    return indent + line.replace(/^(?: {2})+/, (spaces) => unit.repeat(spaces.length / 2));
  });
  return lines.join(file.lineEndAt(offset));
}

/** One level of indentation, as the file's first indented body has it. */
export function indentUnit(file: SourceFile): string {
  return /^\w.*\{[ \t]*(?:\r?\n)+([ \t]+)\S/m.exec(file.text)?.[1] ?? "  ";
}

/** An object, one field a line. Keys and values are source text. */
export function formatObject(fields: readonly (readonly [string, string])[]): string {
  return `{\n${fields.map(([key, value]) => indentLines(`${key} = ${value}`)).join("\n")}\n}`;
}

export function formatInlineObject(fields: readonly (readonly [string, string])[]): string {
  return `{ ${fields.map(([key, value]) => `${key} = ${value}`).join(", ")} }`;
}

export function indentLines(text: string): string {
  return text.replace(/(^|\n)(?=[^\n])/g, "$1  ");
}

export function isJsonFile(file: SourceFile): boolean {
  return file.path.endsWith(".json");
}

/** Nothing may follow a heredoc's closing marker on its line. */
export function endsWithHeredoc(text: string): boolean {
  const marker = /\n[ \t]*([\w-]+)$/.exec(text)?.[1];
  return marker !== undefined && new RegExp(`<<-?${marker}\\r?\\n`).test(text);
}

/** How many more brackets the code opens than it closes. */
export function openBrackets(code: string): number {
  return code.split(/[[{(]/).length - code.split(/[\]})]/).length;
}

export function startsLine(file: SourceFile, offset: number): boolean {
  return file.text.slice(file.lineRangeAt(offset).start, offset).trim() === "";
}

export function spansLines(file: SourceFile, start: number, end: number): boolean {
  return file.positionAt(start).line !== file.positionAt(end).line;
}

/** Where the line ends, if only spaces and comments lie between `offset` and there. */
export function lineEndAfter(file: SourceFile, offset: number): number | undefined {
  const end = skip(/(?:[ \t]|\/\*[^]*?\*\/)*(?:(?:#|\/\/)[^\r\n]*)?/y, file, offset);
  return end === file.text.length || /[\r\n]/.test(file.text.charAt(end)) ? end : undefined;
}

/** The offset of the comma that is the next token, if one is. */
export function commaAfter(file: SourceFile, offset: number): number | undefined {
  const next = skip(/(?:\s|\/\*[^]*?\*\/|(?:#|\/\/)[^\n]*)*/y, file, offset);
  return file.text[next] === "," ? next : undefined;
}

export function skipSpaces(file: SourceFile, offset: number): number {
  return skip(/[ \t]*/y, file, offset);
}

export function skipSpacesBack(file: SourceFile, offset: number): number {
  let start = offset;
  while (file.text[start - 1] === " " || file.text[start - 1] === "\t") start--;
  return start;
}

function skip(pattern: RegExp, file: SourceFile, offset: number): number {
  pattern.lastIndex = offset;
  return offset + (pattern.exec(file.text)?.[0].length ?? 0);
}
