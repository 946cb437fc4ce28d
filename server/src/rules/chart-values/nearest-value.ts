import type { ValuesNode } from "../../helm/values/node.js";
import { nearest } from "../../text/nearest.js";
import type { ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { isHidden, respell } from "./value-places.js";

const MAX_LISTED = 8;

/** What to write instead of a value that is not among the allowed ones. */
export function choiceAdvice(
  node: ValuesNode,
  allowed: readonly unknown[],
): { remedy: string; fixes: ProposedFix[] } {
  const written =
    node.kind === "scalar" && typeof node.value === "string" && !isHidden(node) ? node.value : "";
  const match =
    written &&
    nearestValue(
      written,
      allowed.filter((value) => typeof value === "string"),
    );
  if (match) {
    const edits = /^[A-Za-z][\w.-]*$/.test(match) ? respell(node, match) : undefined;
    return {
      remedy: `Did you mean ${quoted(match)}?`,
      fixes: [{ title: `Change it to ${quoted(match)}`, safe: false, edits }],
    };
  }
  const shown = allowed
    .filter((value) => value !== null && value !== "")
    .map((value) => (typeof value === "string" ? quoted(value) : JSON.stringify(value)));
  const more = shown.length > MAX_LISTED ? ` and ${shown.length - MAX_LISTED} more` : "";
  return {
    remedy: `It takes ${shown.slice(0, MAX_LISTED).join(", ") || "only an empty value"}${more}.`,
    fixes: [],
  };
}

/** A misspelling, or else the one value that is a longer or shorter form of it. */
function nearestValue(written: string, allowed: readonly string[]): string | undefined {
  const lower = written.toLowerCase();
  const [form, ...others] = allowed.filter(
    (value) =>
      Math.min(value.length, lower.length) >= 3 &&
      (lower.startsWith(value.toLowerCase()) || value.toLowerCase().startsWith(lower)),
  );
  return nearest(written, allowed.filter(Boolean)) ?? (others.length === 0 ? form : undefined);
}
