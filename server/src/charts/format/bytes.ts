import { tryParseJson } from "../../text/json.js";

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Undefined when the bytes are not JSON. */
export function parseJson(bytes: Uint8Array): unknown {
  return tryParseJson(decodeText(bytes));
}
