import type { ProviderMajor, SetEntry, SetKind } from "../../server/src/helm/set/entry.js";
import { readDocument } from "../../server/src/helm/values/document.js";
import { mergeValues } from "../../server/src/helm/values/merge.js";
import { toPlain, type PlainValue } from "../../server/src/helm/values/tree.js";
import { listValue, mapValue, nullValue, stringValue } from "../../server/src/terraform/values/make.js";
import { Text } from "../../server/src/terraform/values/text.js";
import type { Value } from "../../server/src/terraform/values/value.js";
import { SourceFile } from "../../server/src/text/source.js";

/** What a release is given. Strings are as they stand after HCL unescaping. */
export interface VectorInputs {
  readonly entries: readonly VectorEntry[];
  readonly values?: readonly (string | null)[];
}

export interface VectorEntry {
  readonly kind: SetKind;
  readonly name: string;
  readonly value: Written;
  readonly type?: string | undefined;
}

type Written = string | null | readonly Written[];

export function mergeVector({ entries, values = [] }: VectorInputs, provider: ProviderMajor) {
  const documents = values.map(valueOf).map((value) => readDocument(value, value.origin, true));
  const merged = mergeValues({ documents, entries: entries.map(entryOf), provider });
  return { ...merged, values: toPlain(merged.root).values };
}

function entryOf({ kind, name, value, type }: VectorEntry): SetEntry {
  const span = spanOf(name);
  return {
    form: "entry",
    kind,
    object: mapValue([], span),
    name: Text.literal(name, span, "plain"),
    value: valueOf(value),
    type: type === undefined ? undefined : valueOf(type),
    certain: true,
  };
}

function valueOf(written: Written): Value {
  if (written === null) return nullValue(spanOf("null"));
  if (typeof written !== "string") return listValue(written.map(valueOf), spanOf("[]"));
  const span = spanOf(written);
  return stringValue(Text.literal(written, span, "plain"), span);
}

function spanOf(text: string) {
  return new SourceFile("vector", text).span({ start: 0, end: text.length });
}

/** Integers too long for a float become `{ digits }`, so that each digit is compared. */
export function parseExactly(json: string): unknown {
  const tagged = json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/gs, (token) =>
    /^-?\d{16,}$/.test(token) ? `{"digits":"${token}"}` : token === "-0" ? "0" : token,
  );
  return JSON.parse(tagged);
}

/** The value as `parseExactly` reads it from JSON. */
export function exactly(value: PlainValue): unknown {
  if (typeof value === "bigint" || typeof value === "number") return parseExactly(String(value));
  if (Array.isArray(value)) return value.map(exactly);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, exactly(member)]));
}
