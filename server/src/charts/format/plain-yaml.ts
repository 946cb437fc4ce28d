import { parse } from "yaml";
import { asList } from "../../text/json.js";

/** Reads every scalar as the text that was written, so that version 1.10 stays "1.10". Throws on bad YAML. */
export function parsePlainYaml(text: string): unknown {
  return parse(text, { schema: "failsafe", merge: true, uniqueKeys: false, logLevel: "error" });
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
