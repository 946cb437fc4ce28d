import { literalString } from "../../hcl/query.js";
import { remoteHelmCalls } from "../../helm/unread-calls.js";
import type { Configuration } from "../../terraform/modules/configuration.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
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
    message: `${problem.message} That is once a release uses the provider, which none at hand does.`,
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
    modules.some(
      (module) => remoteHelmCalls(module).length > 0 || module.declarations("module").some(mayInstallCharts),
    )
  );
}

const ABOUT_CLUSTERS = /k8s|kube|[ae]ks|gke|cluster|ingress|argo|operator/i;
const WITHOUT_CHARTS = /^(\.|terraform-(aws|google)-modules\/|Azure\/)|\biam\b/;

/** A remote module for a cluster often brings its add-ons, though those of the clouds' own collections do not. */
function mayInstallCharts(call: Declaration): boolean {
  const source = literalString(call.attribute("source")?.attribute.value) ?? "";
  return ABOUT_CLUSTERS.test(source) && !WITHOUT_CHARTS.test(source);
}
