import { failuresOf } from "../../helm/failures.js";
import { defineRule } from "../rule.js";

export const analysisLimit = defineRule({
  id: "analysis-limit",
  severity: "info",
  docs: {
    what: "Tells when a release is too large or too deeply nested to be checked in full.",
    why: `tfhelm bounds the work that it spends on evaluating expressions and reading YAML, so that no file can hang the editor. What lies past a limit counts as unknown, and mistakes in it go unreported. The limits are tfhelm's own: Terraform and Helm may accept the code.`,
    bad: 'values = ["banner: ${indent(9000000, "a\\nb")}"]',
    good: 'values = ["banner: ${indent(2, "a\\nb")}"]',
  },

  *checkValues(release) {
    // Once the steps are used up, every later expression fails too.
    const [failure] = failuresOf(release, "limit");
    if (failure) {
      yield {
        at: failure.at,
        via: failure.via,
        message: `${release.resource.address} is only partly checked: this passes one of tfhelm's limits (${failure.subject.replace(/\.$/, "")}).`,
      };
    }
    for (const { error, site } of release.documents) {
      if (error?.code !== "limit") continue;
      yield {
        at: error.span,
        via: site,
        message: `This item of values is not checked: ${error.message}.`,
      };
    }
  },
});
