import type { HclFile } from "../../hcl/ast.js";
import type { Module } from "../../terraform/modules/module.js";
import { templateTagIn } from "../../terraform/scaffold.js";
import { insert } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";

/** A file that is not HCL at all has an error on every line. */
const MAX_ERRORS_PER_FILE = 20;

export const syntaxError = defineRule({
  id: "syntax-error",
  severity: "error",
  docs: {
    what: "Finds Terraform and variables files that do not parse.",
    why: `Terraform runs nothing in a module that has one. The rest of the file is still checked.

A file with the tags of another tool's template, such as \`{% if %}\` or \`<% %>\`, gets one \`info\`, and so does each error of any rule in its module. So do the errors of a module without Helm that is a Go template, or is written for Terraform 0.11, whose syntax was looser.

In the editor this rule is off while HashiCorp's or OpenTofu's extension is installed, since they report the same.`,
    bad: 'namespace = "ingress',
    good: 'namespace = "ingress"',
  },
  checkFiles(module) {
    const problems = module.files.flatMap(syntaxErrorsIn);
    return problems.length > 0 && isInOtherDialect(module, problems)
      ? problems.map((problem) => ({
          ...problem,
          severity: "info",
          message: `${problem.message} This module has no Helm code, and seems to be a template or for Terraform 0.11.`,
        }))
      : problems;
  },
  checkModule: ({ instance }) => instance.configuration.varFiles.flatMap(syntaxErrorsIn),
});

export function syntaxErrorsIn(file: HclFile): Problem[] {
  const { source, errors } = file;
  const tag = templateTagIn(file);
  if (tag) {
    const message =
      "Terraform cannot run this file as it is: this looks like a tag of another tool's template. The file is only partly checked.";
    return [{ at: source.span(tag), severity: "info", message }];
  }
  return errors.slice(0, MAX_ERRORS_PER_FILE).map((error) => {
    const edits = error.code === "invalid-escape" ? [insert(source, error.start, "\\")] : undefined;
    return {
      at: source.span(error),
      message: error.message,
      // Unsafe: the backslash may as well be a slip.
      fixes: [{ title: "Double the backslash", safe: false, edits }],
    };
  });
}

/** Code without Helm that is written for another parser. Beside a release, `{{` is a chart's, with a slip in its quotes. */
function isInOtherDialect(module: Module, problems: readonly Problem[]): boolean {
  const has = (pattern: RegExp) => module.files.some(({ source }) => pattern.test(source.text));
  // Before 0.12, each reference had to be interpolated.
  const isOld = has(/= *\[?"\$\{var\./) && !has(/= *\[?(var|local)\./);
  const isTemplate =
    module.declarations("resource").length > 0 &&
    problems.some(({ at }) => textOf(at.file.span(at.file.lineRangeAt(at.start))).includes("{{"));
  return (isOld || isTemplate) && !has(/helm/i);
}
