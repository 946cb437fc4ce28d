import { parse } from "yaml";

export type Fields = Readonly<Record<string, unknown>>;

/** Reads every scalar as the text that was written, so that version 1.10 stays "1.10". Throws on bad YAML. */
export function parsePlainYaml(text: string): unknown {
  return parse(text, { schema: "failsafe", merge: true, uniqueKeys: false, logLevel: "error" });
}

/** Undefined when the bytes are not JSON. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Undefined for anything empty or null. */
export function asText(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && !["", "~", "null"].includes(value) ? value : undefined;
}

export function asTexts(value: unknown): string[] {
  return asList(value).flatMap((item) => asText(item) ?? []);
}

/** Helm reads YAML 1.1, which has many spellings of true. */
export function asFlag(value: unknown): boolean {
  return value === true || (typeof value === "string" && /^(true|yes|y|on)$/i.test(value));
}
