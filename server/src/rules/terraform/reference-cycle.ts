import { failuresOf } from "../../helm/failures.js";
import type { Configuration } from "../../terraform/modules/configuration.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import type { Module } from "../../terraform/modules/module.js";
import { localModulePath } from "../../terraform/modules/module-source.js";
import { defineRule, type Problem } from "../rule.js";

export const referenceCycle = defineRule({
  id: "reference-cycle",
  severity: "error",
  docs: {
    what: "Finds values on the way to a release that depend on themselves, and modules that call themselves.",
    why: `Terraform cannot order them, and stops with "Cycle" or "Self-referencing local value" before it plans anything. A conditional or \`try\` does not help, since every reference counts. A local module that calls itself, directly or not, stops \`terraform init\`, whatever its \`count\`.`,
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

  checkModule({ instance: { configuration } }) {
    const cycles = cyclesByConfiguration.get(configuration) ?? moduleCycles(configuration);
    cyclesByConfiguration.set(configuration, cycles);
    return cycles;
  },
});

const cyclesByConfiguration = new WeakMap<Configuration, readonly Problem[]>();

/** The calls that lead back to a module on the way from the root to them. */
function moduleCycles(configuration: Configuration): Problem[] {
  const cycles: Problem[] = [];
  const states = new Map<string, "above" | "done">();
  const visit = (module: Module): void => {
    states.set(module.directory, "above");
    for (const call of module.declarations("module")) {
      const source = call.attribute("source");
      const directory = localModulePath(module.directory, source?.attribute.value);
      if (!source || !directory) continue;
      const callee = configuration.moduleIn(directory);
      if (!states.has(callee.directory)) visit(callee);
      else if (states.get(callee.directory) === "above") {
        cycles.push({
          at: source.file.span(source.attribute.value),
          message: `Init will fail: module.${declaredName(call)} leads back to the module that holds it. Break the cycle.`,
        });
      }
    }
    states.set(module.directory, "done");
  };
  visit(configuration.rootModule);
  return cycles;
}
