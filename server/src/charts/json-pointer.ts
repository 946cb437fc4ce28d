import { asFields } from "../text/json.js";

/** What a schema's `$ref` names in its own document. Undefined for any other reference. */
export function referredTo(reference: unknown, document: unknown): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  return pointerKeys(reference).reduce((value, key) => asFields(value)[key], document);
}

/** The keys of a JSON pointer such as `/a/b` or `#/a/b`. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((escaped) => escaped.replaceAll("~1", "/").replaceAll("~0", "~"));
}
