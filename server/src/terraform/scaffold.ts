import type { HclFile, ParseError } from "../hcl/ast.js";
import type { Module } from "./modules/module.js";

/** Tags of ERB, Cookiecutter and Backstage, which no chart's values have. */
const FOREIGN_TAG = /<%.*%>|\{\{-? *cookiecutter\.|\$\{\{ *values\./;
/** Jinja or a Go template in place of an argument or a block. */
const OPENS_WITH_TAG = /^\s*(\{\{[^=]*\}\}|\{\{-? *(if|range|with) .*\}\}|\{%.*%\})/;
/** The same, or the token of `envsubst` or of a pipeline, in place of a value. */
const TAG_AS_VALUE =
  /^\s*[\w-]+\s*=\s*\[?(\{\{[^=]*\}\}|\{%.*%\}|\$\{?[A-Z][A-Z\d_]*\}?\s*$|#\{[\w.-]+\}|@[A-Z][A-Z\d_]*@)/;

/** `envsubst` in a block's label, where a Terraform user's slip would have `var.` or the like. */
const TOKEN_IN_LABEL = /^(variable|output|module|resource|data) [^={]*\$\{\w+\}/;

/** A file can have an error at each character of one long line, and must not be read whole for each. */
const [ERRORS_LOOKED_AT, LINE_LENGTH_LOOKED_AT] = [20, 300];

/** Whether a module is a template from which another tool makes the Terraform that runs. */
export function isScaffold({ directory, files }: Module): boolean {
  return /\{\{.*\}\}/.test(directory) || files.some((file) => templateTagIn(file));
}

/** The first syntax error that is no mistake, but a tag of another tool's template language. */
export function templateTagIn({ source, errors }: HclFile): ParseError | undefined {
  return errors.slice(0, ERRORS_LOOKED_AT).find(({ start }) => {
    const range = source.lineRangeAt(start);
    const line = source.text.slice(range.start, Math.min(range.end, range.start + LINE_LENGTH_LOOKED_AT));
    // A line of a heredoc can open with a chart's own tag, and have a mistake further on.
    const isTagAtFault = !/[$%]\{/.test(line) || source.text.slice(range.start, start).trim() === "";
    return (
      [FOREIGN_TAG, TAG_AS_VALUE, TOKEN_IN_LABEL].some((tag) => tag.test(line)) ||
      (isTagAtFault && OPENS_WITH_TAG.test(line))
    );
  });
}
