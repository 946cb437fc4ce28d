import { unicodeEscape } from "../text/phrases.js";

/** Spells out what would end a line for some YAML reader, or could steer a terminal. */
export function escapeInvisible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu, unicodeEscape);
}
