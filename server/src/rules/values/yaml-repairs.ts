import type { ValuesDocument } from "../../helm/values/document.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { Text } from "../../terraform/values/text.js";
import type { Origin } from "../../terraform/values/value.js";
import { allOrNone } from "../../text/collections.js";
import { type Edit, replace } from "../../text/edit.js";
import { encloses } from "../../text/source.js";
import type { ProposedFix } from "../rule.js";
import { withText, yamlTextOf } from "./documents.js";

/** What stands before a value on its line, and the value up to any comment. */
const VALUE_LINE = /^( *(?:- +)*(?:[\w./"'-]+: +)?)(\S.*?)(?:\s+#.*|\s*)$/;

/** Only a repair after which the document parses, or fails further down, is offered. */
export function syntaxFixes(document: ValuesDocument): ProposedFix[] {
  const text = yamlTextOf(document);
  const offset = document.error?.offset;
  if (!text || offset === undefined) return [];
  const lineStart = text.chars.lastIndexOf("\n", offset - 1) + 1;
  const line = /.*/.exec(text.chars.slice(lineStart))?.[0] ?? "";
  const passes = (chars: string): boolean => {
    const { error } = withText(document, Text.computed(chars));
    const lineOf = (whole: string, at: number) => whole.slice(0, at).split("\n").length;
    return !error || lineOf(chars, error.offset ?? 0) > lineOf(text.chars, offset);
  };

  if (/^\t+\S/.test(line)) {
    // With spaces beside them, the width of a tab is anyone's guess.
    if (/^\t* +\S/m.test(text.chars) || !passes(text.chars.replace(/(?<=^\t*)\t/gm, "  "))) return [];
    const edits = Array.from(text.chars.matchAll(/^\t+/gm), ({ index, 0: tabs }) =>
      rewriteText(text, index, index + tabs.length, "  ".repeat(tabs.length)),
    );
    return [{ title: "Indent with spaces", safe: false, edits: allOrNone(edits) }];
  }

  const [, prefix = "", value = ""] = VALUE_LINE.exec(line) ?? [];
  // A space after a colon inside the value can as well be a key that belongs on the next line.
  const needsQuotes = /^(\{\{|[@%`]|\*(?!\w))/.test(value) || /^[^\s"'[{]+ .*: /.test(value);
  const quote = /["\\]/.test(value) ? "'" : '"';
  if (!prefix.trim() || !needsQuotes || value.includes(quote)) return [];
  const [start, end] = [lineStart + prefix.length, lineStart + prefix.length + value.length];
  if (!passes(text.chars.slice(0, start) + quote + value + quote + text.chars.slice(end))) return [];
  const edits = allOrNone([rewriteText(text, start, start, quote), rewriteText(text, end, end, quote)]);
  const isOneText = edits?.every(({ file, start: at }) => {
    const [first] = edits;
    return file === first?.file && file.lineRangeAt(at).start === file.lineRangeAt(first.start).start;
  });
  return [{ title: "Quote the value", safe: false, edits: isOneText ? edits : undefined }];
}

/** For YAML text that is encoded once more. */
export function withoutEncoding({ value, site }: ValuesDocument): ProposedFix {
  const isText = value.kind === "string" && value.encodes?.kind === "string";
  const edits =
    isText && encloses(site, value.origin) ? unwrapCall(value.origin, /^(json|yaml)encode$/) : undefined;
  return { title: "Pass the text as it is", safe: false, edits };
}

/** Leaves only the argument of a call to one of some functions. */
export function unwrapCall({ file, node }: Origin, functions: RegExp): Edit[] | undefined {
  const [argument] = node?.kind === "call" && functions.test(node.name.text) ? node.arguments : [];
  if (!node || !argument) return undefined;
  const around = [
    { start: node.start, end: argument.start },
    { start: argument.end, end: node.end },
  ];
  // A comment or the line end of a heredoc would go with it.
  if (around.some(({ start, end }) => /[\n#/]/.test(file.text.slice(start, end)))) return undefined;
  return around.map((range) => replace(file.span(range), ""));
}
