import { escapeLiteral, quoteString } from "../../../hcl/edit/quote.js";
import { VARIABLE } from "./shell.js";

/** A shell word as HCL, with Terraform variables for the shell's. */
export function wordExpression(word: string): string {
  const pieces = word.split(VARIABLE);
  if (pieces.length === 1) return quoteString(word);
  if (pieces.length === 3 && pieces[0] === "" && pieces[2] === "") return `var.${pieces[1]}`;
  const written = pieces.map((piece, index) =>
    // A `$` right before `${` would escape it.
    index % 2 === 1 ? `\${var.${piece}}` : escapeLiteral(piece, "quoted").replace(/\$+$/, '${"$&"}'),
  );
  return `"${written.join("")}"`;
}

/** A relative path is taken to start at the module. */
export function pathExpression(word: string): string {
  if (word.startsWith("~/")) return `pathexpand(${wordExpression(word)})`;
  if (word.startsWith("/") || word.search(VARIABLE) === 0) return wordExpression(word);
  return `"\${path.module}${wordExpression(`/${word.replace(/^\.(\/|$)/, "")}`.replace(/\/$/, "")).slice(1)}`;
}

export function hasVariable(word: string): boolean {
  return word.search(VARIABLE) >= 0;
}
