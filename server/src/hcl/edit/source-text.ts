import { type Span, textOf } from "../../text/source.js";

/** Source text in the form that the edit functions take: "\n" line ends, and no indent of its own line. */
export function dedentedSource(span: Span): string {
  const indent = span.file.indentAt(span.start);
  const text = textOf(span).replaceAll("\r\n", "\n");
  // The lines of a heredoc are content.
  return text.includes("<<") ? text : text.replaceAll(`\n${indent}`, "\n");
}
