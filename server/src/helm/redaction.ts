import { MASK } from "../terraform/values/marks.js";

/** A quoted phrase, or else a run without spaces less the punctuation that ends it. */
const PIECE = /(?<![\p{L}\p{N}])"[^"\n]*"|[^\s"(](?:[^\s]*[^\s.,:;!?)])?/gu;
const WORD = /[\p{L}\p{N}]+/gu;

/** Words are compared by their start, since messages cut long text short. */
const WORD_START_LENGTH = 16;
/** A shorter word alone tells nothing, and is in every message. */
const MIN_WORD_LENGTH = 3;
/** No message quotes from further into a secret. */
const MAX_SECRET_LENGTH = 65_536;

/**
 * Recognises sensitive text in what tfhelm says, also where that has only a part of it, such as a URL's host, or
 * has changed its case, escapes or separators.
 */
export class SecretIndex {
  readonly #secrets: ReadonlySet<string>;
  readonly #words = new Set<string>();
  readonly #pairs = new Set<string>();
  /** The secrets that are one word. */
  readonly #wholes = new Set<string>();
  readonly #names: ReadonlySet<string>;

  /** A plain word outside quotes is taken for the message's own, unless it is one of `names`. */
  constructor(secrets: Iterable<string>, names: readonly string[] = []) {
    this.#names = new Set(names.flatMap(wordsOf));
    this.#secrets = new Set(secrets);
    for (const secret of this.#secrets) {
      const words = wordsOf(secret.slice(0, MAX_SECRET_LENGTH));
      for (const word of words) this.#words.add(word);
      for (const pair of pairsOf(words)) this.#pairs.add(pair.join(" "));
      if (words.length === 1) this.#wholes.add(words.join());
    }
  }

  get isEmpty(): boolean {
    return this.#words.size === 0;
  }

  has(secret: string): boolean {
    return this.#secrets.has(secret);
  }

  /** Those words of one piece of a message that come from a secret. */
  wordsIn(piece: string): string[] {
    const words = wordsOf(piece);
    if (/^\p{L}?\p{Ll}*$/u.test(piece)) return words.filter((word) => this.#names.has(word));
    const isPart = words.every((word) => this.#words.has(word));
    return [
      ...pairsOf(words).flatMap((pair) => (this.#pairs.has(pair.join(" ")) ? pair : [])),
      ...words.filter((word) => word.length >= MIN_WORD_LENGTH && (isPart || this.#wholes.has(word))),
    ];
  }
}

/** Masks each piece of a text that gives a secret away. A word that `isOpen` is one that the code shows anyway. */
export function redact(
  text: string,
  indexes: readonly SecretIndex[],
  isOpen: (word: string) => boolean,
): string {
  if (indexes.every(({ isEmpty }) => isEmpty)) return text;
  const redactPiece = (piece: string): string =>
    indexes.some((index) => index.wordsIn(piece).some((word) => !isOpen(word))) ? MASK : piece;
  return text
    .split(MASK)
    .map((part) => part.replace(PIECE, redactPiece))
    .join(MASK);
}

export function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).map((word) => word.slice(0, WORD_START_LENGTH));
}

function pairsOf(words: readonly string[]): string[][] {
  return words.slice(1).map((_, index) => words.slice(index, index + 2));
}
