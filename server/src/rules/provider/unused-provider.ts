import { remoteHelmCalls } from "../../helm/unread-calls.js";
import type { Configuration } from "../../terraform/modules/configuration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { isAtLeast, type Problem, type Rule } from "../rule.js";

/** Terraform neither validates nor configures a provider block that no resource uses. `init` still meets its constraint. */
export function unlessProviderIsUnused(
  rule: Rule,
  problem: Problem,
  { configuration }: ModuleInstance,
): Problem {
  const isAboutTheBlock = rule.id.startsWith("provider-") && !problem.message.startsWith("Init");
  if (
    !isAboutTheBlock ||
    !isAtLeast(problem.severity ?? rule.severity, "warning") ||
    mayUseHelm(configuration)
  )
    return problem;
  return {
    ...problem,
    severity: "info",
    message: `${problem.message} That is once a release uses the provider, which none here does.`,
  };
}

/** A provider block that stands alone is there for the release that comes next. */
function mayUseHelm(configuration: Configuration): boolean {
  const { modules } = configuration;
  const blocks = [...modules, ...configuration.installedMentioning("helm_")].flatMap((module) => [
    ...module.declarations("resource"),
    ...module.declarations("data"),
  ]);
  return (
    !blocks.some(({ block }) => block.type.text === "resource") ||
    blocks.some(({ block }) => block.labels[0]?.text.startsWith("helm_")) ||
    modules.some((module) => remoteHelmCalls(module).length > 0)
  );
}
