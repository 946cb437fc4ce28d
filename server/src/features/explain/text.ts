import type { Finding } from "../../engine/finding.js";
import type { Span } from "../../text/source.js";
import { escapeInvisible } from "../invisible.js";
import { fileAndLine, type ShowPath } from "../places.js";
import type { Explanation } from "./explain.js";

export interface TextOptions {
  readonly displayPath: ShowPath;
  /** The column to wrap prose at. Commands stay on one line. */
  readonly width: number;
}

/** A line of the report. */
export interface ReportLine {
  readonly text: string;
  readonly isHeading?: boolean;
  /** The `file:line` in the text, and the place that it names. */
  readonly link?: { readonly label: string; readonly target: Span };
}

const INDENT = " ".repeat(11);
const NO_ERROR =
  'tfhelm found no error in this text. Paste Terraform\'s output from the line that starts with "Error:". If the apply succeeded and a value has no effect, run `tfhelm check` and `tfhelm values`.';
const UNKNOWN =
  "tfhelm does not know this error, so it cannot tell the cause. `tfhelm check` finds the mistakes that show in the code.";

export function explanationLines(explanations: readonly Explanation[], options: TextOptions): ReportLine[] {
  if (explanations.length === 0) return wrap(NO_ERROR, options.width).map((text) => ({ text }));
  return explanations.flatMap((explanation, index) => {
    const number = explanations.length > 1 ? ` ${index + 1} of ${explanations.length}` : "";
    const heading = `${explanation.advice ? "Error" : "Unknown error"}${number}: ${explanation.title}`;
    return [
      ...(index > 0 ? [{ text: "" }] : []),
      ...wrap(heading, options.width).map((text) => ({ text, isHeading: true })),
      { text: "" },
      ...bodyOf(explanation, options),
    ];
  });
}

function bodyOf(
  { address, name, logged, at, advice, fitting, others }: Explanation,
  options: TextOptions,
): ReportLine[] {
  const prose = (label: string, text: string) =>
    wrap(text, options.width - INDENT.length).map((line, index) => labelled(index === 0 ? label : "", line));
  const place = (label: string, target: Span, after = ""): ReportLine => {
    const shown = escapeInvisible(fileAndLine(target, options.displayPath));
    return { ...labelled(label, shown + after), link: { label: shown, target } };
  };
  const findings = (label: string, list: readonly Finding[]) =>
    list.flatMap(({ at: target, severity, rule, message, fixes }, index) => [
      place(index === 0 ? label : "", target, ` ${severity} [${rule}]`),
      ...prose("", message),
      ...fixes.flatMap(({ title }) => prose("", `Quick fix: ${title}`)),
    ]);
  const subject = /(?:^|\.)helm_release\./.test(address ?? "") ? "Release" : "Block";
  return [
    ...(address || name
      ? [labelled(address ? subject : "Release", [address, name && `"${name}"`].filter(Boolean).join(" "))]
      : []),
    ...(at ? [place("Place", at)] : logged ? [labelled("Place", `${logged.file}:${logged.line}`)] : []),
    ...findings("Found", fitting),
    ...(advice
      ? [...prose("Cause", advice.cause), ...prose("Fix", advice.fix), labelled("Confirm", advice.confirm)]
      : prose("Cause", UNKNOWN)),
    ...findings("Also", others),
  ];
}

function labelled(label: string, text: string): ReportLine {
  return { text: (label && `  ${label}:`).padEnd(INDENT.length) + escapeInvisible(text) };
}

/** Breaks at spaces, but not inside `code`. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of escapeInvisible(text).match(/(?:`[^`]{0,400}`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
