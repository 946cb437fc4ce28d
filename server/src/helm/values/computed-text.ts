import { toNumber } from "../../terraform/values/convert.js";
import type { Reference, Referent, UnknownValue } from "../../terraform/values/value.js";

/** What the text of a computed attribute is like, whatever it turns out to be. */
export interface ComputedText {
  readonly form?: "digits" | "comma-separated" | "json-object";
  readonly length?: number | undefined;
}

/** By resource type and attribute, as their providers document them. */
const ATTRIBUTES: readonly (readonly [RegExp, (target: Referent) => ComputedText])[] = [
  [/^aws_caller_identity\.(account_)?id$/, () => ({ form: "digits", length: 12 })],
  [/^google_project\.number$/, () => ({ form: "digits" })],
  [
    /^aws_msk_(cluster|bootstrap_brokers)\.(bootstrap_brokers|zookeeper_connect_string)/,
    () => ({ form: "comma-separated" }),
  ],
  [/^aws_iam_policy_document\.(minified_)?json$/, () => ({ form: "json-object" })],
  [/^random_uuid\.(result|id)$/, () => ({ length: 36 })],
  [/^random_string\.(result|id)$/, (target) => ({ length: numberAt(target, "length") })],
  [/^random_id\.hex$/, (target) => ({ length: 2 * (numberAt(target, "byte_length") ?? 0) })],
];

export function computedTextOf(hole: UnknownValue): ComputedText {
  const { node } = hole.origin;
  const decoded = node?.kind === "call" && node.name.text === "base64decode" ? hole.inputs?.[0] : undefined;
  if (attributeOf(decoded?.reference) === "google_service_account_key.private_key") {
    return { form: "json-object" };
  }
  const [, describe] = ATTRIBUTES.find(([pattern]) => pattern.test(attributeOf(hole.reference))) ?? [];
  return (hole.reference && describe?.(hole.reference.target)) ?? {};
}

function attributeOf(reference: Reference | undefined): string {
  return reference ? [reference.target.type, ...reference.path].join(".") : "";
}

function numberAt(target: Referent, name: string): number | undefined {
  const value = target.read([name]);
  return value && toNumber(value);
}
