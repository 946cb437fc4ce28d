import { tryParseJson } from "../../text/json.js";
import { ChartError } from "../lookup.js";

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Helm's YAML parser also takes UTF-16, if it starts with a byte order mark. `name` is for the error. */
export function decodeYaml(bytes: Uint8Array, name: string): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe && second === 0xff)
    return new TextDecoder("utf-16le").decode(Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16());
  if (first === 0 || second === 0) {
    const cause = "it is encoded as UTF-16 without a byte order mark. Save it as UTF-8";
    throw new ChartError("broken-chart", `Helm cannot read ${name}: ${cause}.`);
  }
  return decodeText(bytes);
}

/** Undefined when the bytes are not JSON. */
export function parseJson(bytes: Uint8Array): unknown {
  return tryParseJson(decodeText(bytes));
}
