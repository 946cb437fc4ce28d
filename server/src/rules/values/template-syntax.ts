import { failuresOf } from "../../helm/failures.js";
import { defineRule } from "../rule.js";
import { failing } from "./documents.js";

const MAIN = 'values = [templatefile("${path.module}/values.tftpl", { large = true })]';

export const templateSyntax = defineRule({
  id: "template-syntax",
  severity: "error",
  docs: {
    what: "Finds syntax errors in the templates that a release renders.",
    why: "Terraform parses the whole template, YAML comments included, so one unclosed `${` or `%{ if }` stops the plan.",
    bad: { "main.tf": MAIN, "values.tftpl": "%{ if large }\nreplicaCount: 5\n" },
    good: { "main.tf": MAIN, "values.tftpl": "%{ if large }\nreplicaCount: 5\n%{ endif }\n" },
  },

  *checkValues(release) {
    for (const failure of failuresOf(release, "template-syntax")) {
      const { outcome, severity } = failing("Plan", failure);
      yield {
        at: failure.at,
        via: failure.call,
        severity,
        message: `${outcome}: the template does not parse. ${failure.subject}`,
      };
    }
  },
});
