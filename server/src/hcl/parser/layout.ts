// Guesses, from indentation and the look of a line, where the author meant something to end.

const attributeStart = /^\s*[\p{ID_Continue}-]+\s*=(?![=>])/u;
const blockStart = /^\s*[\p{ID_Continue}-]+(?:\s+(?:"[^"]*"|[\p{ID_Continue}-]+)){0,2}\s*\{/u;
const closerStart = /^\s*[)\]}]/;
// Without a bound, each of many open heredocs would search the whole file for its marker.
const maximumHeredocsPassed = 32;

/** Whether the `${` at `start` goes on past the line end at `lineEnd`, with `brackets` open inside it. */
export function continuesSequence(text: string, start: number, lineEnd: number, brackets: number): boolean {
  const nextStart = text.indexOf("\n", lineEnd) + 1;
  const next = lineAt(text, nextStart);
  if (next.trim() === "") return nextStart < text.length && (brackets > 0 || text[lineEnd - 1] === "\n");
  const deeper = indentWidth(text, nextStart) - indentWidth(text, lineStartOf(text, start));
  if (deeper > 0) return brackets > 0 || !startsItem(next);
  return deeper === 0 && (brackets > 0 ? closerStart.test(next) : /^\s*~?\}(?!,?\s*$)/.test(next));
}

/** The start of the marker's line, or else the end of the last line that looks like the heredoc's. */
export function guessHeredocEnd(text: string, start: number, contentStart: number, marker: string): number {
  const openerIndent = indentWidth(text, lineStartOf(text, start));
  const isContentIndented = indentWidth(text, contentStart) > openerIndent;
  let guess: number | undefined;
  let laterHeredocs = 0;
  let at = contentStart;
  while (at < text.length) {
    const line = lineAt(text, at);
    const trimmed = line.trim();
    if (trimmed === marker) return at;
    if (guess === undefined && trimmed !== "" && indentWidth(text, at) <= openerIndent) {
      const isCode = isContentIndented || startsItem(line) || closerStart.test(line);
      if (isCode) guess = at - (text[at - 2] === "\r" ? 2 : 1);
    }
    if (guess !== undefined && trimmed.includes("<<")) {
      // The next marker belongs to the heredoc that starts here.
      if (trimmed.endsWith(`<<${marker}`) || trimmed.endsWith(`<<-${marker}`)) break;
      if (++laterHeredocs > maximumHeredocsPassed) break;
    }
    at += line.length + 1;
  }
  return guess ?? text.length;
}

/** A tab counts as one level of `terraform fmt`. */
export function indentWidth(text: string, lineStart: number): number {
  let width = 0;
  for (let at = lineStart; text[at] === " " || text[at] === "\t"; at++) width += text[at] === " " ? 1 : 2;
  return width;
}

/** From the offset up to the next line feed. */
export function lineAt(text: string, offset: number): string {
  const end = text.indexOf("\n", offset);
  return text.slice(offset, end < 0 ? undefined : end);
}

function lineStartOf(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset - 1) + 1;
}

function startsItem(line: string): boolean {
  return attributeStart.test(line) || blockStart.test(line);
}
