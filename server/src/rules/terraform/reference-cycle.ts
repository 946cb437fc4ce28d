import { failuresOf } from "../../helm/failures.js";
import { defineRule } from "../rule.js";

export const referenceCycle = defineRule({
  id: "reference-cycle",
  severity: "error",
  docs: {
    what: "Finds values on the way to a release that depend on themselves.",
    why: `Terraform cannot order them, and stops with "Cycle" or "Self-referencing local value" before it plans anything. A conditional or \`try\` does not help, since every reference counts.`,
    bad: {
      "main.tf": "namespace = local.namespace",
      "locals.tf": 'locals {\n  prefix    = "${local.namespace}-app"\n  namespace = local.prefix\n}\n',
    },
    good: {
      "main.tf": "description = local.description",
      "locals.tf": 'locals {\n  prefix      = "app"\n  description = local.prefix\n}\n',
    },
  },

  *checkValues(release) {
    for (const { at, via, subject } of failuresOf(release, "cycle")) {
      yield {
        at,
        via,
        message: `Plan will fail: ${subject} depends on itself through this reference. Break the cycle.`,
      };
    }
  },
});
