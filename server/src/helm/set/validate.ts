import { toText } from "../../terraform/values/convert.js";
import { deepMarks, isWhollyKnown } from "../../terraform/values/inspect.js";
import { Mark, MASK } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import type { ProviderMajor, SetEntry } from "./entry.js";
import type { EntryError, EntryErrorCode } from "./outcome.js";

/** What Terraform or the provider's schema refuses before Helm parses anything. */
export function validateEntry(entry: SetEntry, provider: ProviderMajor): EntryError | undefined {
  if (entry.kind === "set_wo" && provider === 2) {
    const message = 'Unsupported block type: Blocks of type "set_wo" are not expected here.';
    return {
      code: "unsupported-kind",
      message,
      crash: false,
      part: "name",
      offset: 0,
      span: entry.object.origin,
    };
  }
  return validateValue(entry, provider) ?? validateType(entry, provider);
}

function validateValue(entry: SetEntry, provider: ProviderMajor): EntryError | undefined {
  const { kind, value } = entry;
  const refuse = (code: EntryErrorCode, message: string) => refusal(entry, "value", code, message);
  const inappropriate = (why: string) => `Inappropriate value for attribute "value": ${why}.`;
  if (value.kind === "null") {
    if (provider === 2) {
      return refuse("null-value", `The argument "${kind}.value" is required, but no definition was found.`);
    }
    if (kind === "set") return undefined;
    return refuse(
      "null-value",
      `Must set a configuration value for the ${kind}.value attribute as the provider has marked it as required.`,
    );
  }
  if (kind !== "set_list") {
    return isCollection(value) ? refuse("not-a-string", inappropriate("string required")) : undefined;
  }
  if (value.kind === "unknown") return undefined;
  if (value.kind !== "list") return refuse("not-a-list", inappropriate("list of string required"));
  const nested = value.items.findIndex(isCollection);
  if (nested >= 0) return refuse("not-a-string", inappropriate(`element ${nested}: string required`));
  if (provider === 2 && value.items.some((item) => item.kind === "null")) {
    return refuse(
      "null-item",
      "Null value found in list: Null values are not allowed for this attribute value.",
    );
  }
  return undefined;
}

function validateType(entry: SetEntry, provider: ProviderMajor): EntryError | undefined {
  const { kind, type } = entry;
  if (!type || kind === "set_list" || !isWhollyKnown(type)) return undefined;
  const written = toText(type)?.chars ?? `a ${type.kind}`;
  const allowed = provider === 3 && kind !== "set_wo" ? ["auto", "string", "literal"] : ["auto", "string"];
  if (allowed.includes(written)) return undefined;
  const choices = `[${allowed.map((name) => `"${name}"`).join(" ")}]`;
  const got = deepMarks(type) & Mark.sensitive ? MASK : written;
  const message =
    provider === 2
      ? `expected ${kind}.type to be one of ${choices}, got ${got}`
      : `Attribute ${kind}.type value must be one of: ${choices}, got: ${JSON.stringify(got)}`;
  return refusal(entry, "type", "invalid-type", message);
}

function isCollection(value: Value): boolean {
  return value.kind === "list" || value.kind === "map";
}

function refusal(entry: SetEntry, part: "value" | "type", code: EntryErrorCode, message: string): EntryError {
  const span = entry.object.members.get(part)?.site ?? entry[part]?.origin ?? entry.object.origin;
  return { code, message, crash: false, part, offset: 0, span };
}
