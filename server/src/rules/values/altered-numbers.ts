import { quoteDecoded } from "../../helm/edit/keep-string.js";
import type { Release } from "../../helm/release.js";
import { sourceTextOf } from "../../helm/secrets.js";
import type { ScalarNode, UnknownNode, ValuesPath } from "../../helm/values/node.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Run } from "../../terraform/values/text.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import { surround } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import type { Problem } from "../rule.js";
import { quotedPath } from "./documents.js";

export function isVersionKey(path: ValuesPath): boolean {
  return /^(tag|version)$|[a-z](Tag|Version)$|[_/-](tag|version|TAG|VERSION)$/.test(String(path.at(-1)));
}

/** Keys whose digits name something, and count nothing. */
export function isIdentifierKey(path: ValuesPath): boolean {
  return /(account[_-]?id|client[_-]?id|(account|project)[_-]?number)$/i.test(String(path.at(-1)));
}

/** As a Go template prints a float64. */
export function printedByGo(value: number): string {
  const [digits = "", exponent = "0"] = value.toExponential().split("e");
  const power = Number(exponent);
  if (power >= -4 && power < 6) return String(value);
  return `${digits}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

/** A version such as `1.10` that Terraform reads as a number, so that Helm never sees its zeros. */
export function versionLosingZeros(
  release: Release,
  path: ValuesPath,
  node: ScalarNode | UnknownNode,
): Omit<Problem, "via"> | undefined {
  if (!isVersionKey(path) && path.at(-1) !== "image") return undefined;
  const run = sourceTextOf(node)?.runs.find(hasLostZeros);
  if (!run?.span || hasMark(node, Mark.sensitive)) return undefined;
  const literal: Origin = run.span;
  const passed = [node.from, ...(run.via ?? []).map(({ value }) => value)];
  const isConverted =
    literal.node?.kind === "template" ||
    passed.some((value) => value && isDeclaredNumber(value, release.resource.instance));
  const edits = literal.node ? surround(literal, '"', '"') : quoteDecoded(literal);
  return {
    at: literal,
    // A program can take its "2.0" as a number, but a registry cannot.
    severity: run.text.includes(".") || /(tag|image)$/i.test(String(path.at(-1))) ? "warning" : "info",
    message: `${quotedPath(path, node.input)} gets ${run.text}, not ${digitsOf(run)}: Terraform reads it as a number. ${isConverted ? "Declare it as a string, and write it in quotes" : "Quote it"}.`,
    fixes: isConverted ? [] : [{ title: "Quote it", safe: false, edits }],
  };
}

function hasLostZeros(run: Run): boolean {
  const digits = digitsOf(run);
  return /^\d+(\.\d+)?$/.test(digits) && digits !== run.text && String(Number(digits)) === run.text;
}

/** The source of text that Terraform has made from another type. */
function digitsOf({ span, quoting }: Run): string {
  return span && !quoting ? textOf(span).replaceAll('"', "") : "";
}

/** Such a variable would make a number of the quoted version again. */
function isDeclaredNumber(value: Value, instance: ModuleInstance): boolean {
  const target = value.kind === "number" ? value.reference?.target : undefined;
  if (target?.mode !== "variable") return false;
  const type = instance.module.find("variable", target.name)?.attribute("type");
  if (type && /\bnumber\b/.test(textOf(type.file.span(type.attribute.value)))) return true;
  return !!instance.caller && isDeclaredNumber(value, instance.caller.instance);
}
