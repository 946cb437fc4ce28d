import type { Range } from "../../text/source.js";

/** The text between two dots of a `set` name, whether they are escaped or not. */
export interface Word extends Range {
  /** Without quotes, backslashes or list indexes. */
  readonly text: string;
  /** The dot before it, with its backslashes. In `a["b"]` it is the bracket. */
  readonly dot: (Range & { readonly backslashes: number; readonly isBracket: boolean }) | undefined;
  readonly openingQuote: Range | undefined;
  readonly closingQuote: Range | undefined;
  readonly isIndexed: boolean;
}

/** A dot with its backslashes, or a bracket that opens a key where Helm expects an index. */
const SEPARATOR = /(?<!\\)(\\*)\.|(?<!\\)\[(?=["']|[\w.\\-]+\/)/g;

/** Read backwards from the end, since a search forwards would start over at each bracket. */
const TRAILING_INDEXES = /$(?<=((?:\[[^[\]"'/]*\])+))/;

export function splitIntoWords(name: string): Word[] {
  const separators = [...name.matchAll(SEPARATOR)];
  let isInBrackets = false;
  return [undefined, ...separators].map((separator, index) => {
    const from = separator ? separator.index + separator[0].length : 0;
    const raw = name.slice(from, separators[index]?.index);
    const isBracket = separator?.[0] === "[";
    isInBrackets ||= isBracket;
    const indexes = TRAILING_INDEXES.exec(raw)?.[1] ?? "";
    const body = raw.slice(0, raw.length - indexes.length);
    const opening = /^\\*["']/.exec(body)?.[0] ?? "";
    const closing =
      (isInBrackets ? /((?<!\\)\\*["'])?\]$/ : /(?<!\\)\\*["']$/).exec(body.slice(opening.length))?.[0] ?? "";
    if (closing) isInBrackets = false;
    const end = from + body.length;
    return {
      start: from,
      end,
      text: body.slice(opening.length, body.length - closing.length).replaceAll("\\", ""),
      dot: separator && {
        start: separator.index,
        end: from,
        backslashes: separator[1]?.length ?? 0,
        isBracket,
      },
      openingQuote: opening || isBracket ? { start: from, end: from + opening.length } : undefined,
      closingQuote: closing ? { start: end - closing.length, end } : undefined,
      isIndexed: indexes !== "",
    };
  });
}

export function isEscaped(word: Word | undefined): boolean {
  return (word?.dot?.backslashes ?? 0) > 0;
}

export function joinWords(words: readonly Word[], first: number, last: number): string {
  return words
    .slice(first, last + 1)
    .map(({ text }) => text)
    .join(".");
}
