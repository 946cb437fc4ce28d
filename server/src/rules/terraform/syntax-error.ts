import type { HclFile } from "../../hcl/ast.js";
import type { Module } from "../../terraform/modules/module.js";
import { localSourcesIn } from "../../terraform/modules/module-source.js";
import { templateTagIn } from "../../terraform/scaffold.js";
import { insert } from "../../text/edit.js";
import { defineRule, type Problem } from "../rule.js";

/** A file that is not HCL at all has an error on every line. */
const MAX_ERRORS_PER_FILE = 20;

export const syntaxError = defineRule({
  id: "syntax-error",
  severity: "error",
  docs: {
    what: "Finds Terraform and variables files that do not parse.",
    why: `Terraform runs nothing in a module that has one. The rest of the file is still checked.

A file with the tags of another tool's template, such as \`{% if %}\` or \`<% %>\`, gets one \`info\`, and so does each error of any rule in its module. In a module that has other resources, and neither uses Helm nor calls a local module, a syntax error is \`info\` as well, as it is in code for Terraform 0.11 without Helm.

In the editor this rule is off while HashiCorp's or OpenTofu's extension is installed, since they report the same.`,
    bad: 'namespace = "ingress',
    good: 'namespace = "ingress"',
  },
  checkFiles(module) {
    const problems = module.files.flatMap(syntaxErrorsIn);
    return problems.length > 0 && isAboutSomethingElse(module)
      ? problems.map((problem) => ({
          ...problem,
          severity: "info",
          message: `${problem.message} This module does not use Helm.`,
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

/** Such a folder can hold a template, a snippet or code for Terraform 0.11, and no release depends on it. */
function isAboutSomethingElse(module: Module): boolean {
  const texts = module.files.map(({ source }) => source.text);
  const has = (pattern: RegExp) => texts.some((text) => pattern.test(text));
  if (has(/helm/i)) return false;
  // Before 0.12, each reference had to be interpolated.
  if (has(/= *\[?"\$\{var\./) && !has(/= *\[?(var|local)\./)) return true;
  return (
    module.declarations("resource").length > 0 && texts.every((text) => localSourcesIn(text).length === 0)
  );
}
