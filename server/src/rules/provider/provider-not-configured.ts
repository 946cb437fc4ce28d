import type { Attribute } from "../../hcl/ast.js";
import { addBlock, addTopLevelBlock } from "../../hcl/edit/body.js";
import { indentLines, isJsonFile } from "../../hcl/edit/layout.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import {
  configuredName,
  providerConfigurationOf,
  providerNameOf,
} from "../../helm/provider-configuration.js";
import { headerOf, helmProviderBlocks, partObjects } from "../../helm/provider-parts.js";
import { providerVersions, requiredHelmName } from "../../helm/provider-versions.js";
import type { ProviderMajor } from "../../helm/set/entry.js";
import { keysOf, KUBERNETES } from "../../knowledge/provider-schema.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Edit } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";
import { defineRule } from "../rule.js";

const CONSEQUENCE = "Apply will not reach the cluster unless KUBE_CONFIG_PATH or the like is set";
const CLUSTER_KEYS = ["host", "config_path", "config_paths"];

const KUBERNETES_PROVIDER = `provider "kubernetes" {
  config_path = "~/.kube/config"
}
`;

const RELEASE = `resource "helm_release" "app" {
  name       = "app"
  repository = "https://charts.example.com"
  chart      = "app"
  version    = "1.2.3"
}`;

export const providerNotConfigured = defineRule({
  id: "provider-not-configured",
  severity: "info",
  docs: {
    what: "Finds root modules that tell the `kubernetes` provider how to reach the cluster, but not the `helm` provider.",
    why: `The two share nothing, and since version 2 the Helm provider reads neither \`KUBECONFIG\` nor \`~/.kube/config\` unasked. Apply fails with "Kubernetes cluster unreachable: invalid configuration: no configuration has been provided". The same goes for a release without \`provider\` where every Helm provider block has an alias.

It works where \`KUBE_CONFIG_PATH\` or the like is set, or inside a pod. The code cannot show that, so the finding is \`info\`. The releases then go to that cluster, which need not be the same one.`,
    bad: `${KUBERNETES_PROVIDER}\n${RELEASE}`,
    good: `${KUBERNETES_PROVIDER}
provider "helm" {
  kubernetes = {
    config_path = "~/.kube/config"
  }
}

${RELEASE}`,
  },

  *checkModule({ instance, releases, provider }, context) {
    const { module } = instance.root;
    const kubernetes = module
      .declarations("provider", "kubernetes")
      .find((block) => isDefault(block) && CLUSTER_KEYS.some((key) => block.attribute(key)));
    const helm = helmProviderBlocks(module).find(isDefault);
    const aliases = helm ? [] : helmProviderBlocks(module).map(configuredName);
    if (!kubernetes && aliases.length === 0) return;
    const versions = providerVersions(instance);
    if (!versions.isKnown || !versions.allows(">= 2") || !releases.some((it) => lacksCluster(it.resource)))
      return;

    if (!kubernetes || aliases.length > 0) {
      for (const { resource, header } of releases) {
        if (!lacksCluster(resource)) continue;
        const remedy = instance.caller ? "Pass it in the module call's providers" : "Set provider";
        const message = `${CONSEQUENCE}: this release gets the default Helm provider, and the code configures only ${aliases.join(" and ")}. ${remedy}.`;
        yield { at: header, message };
      }
      return;
    }

    // One finding for the whole root, and none in a child module, which only inherits.
    const first = context.helmModuleOf(instance.root).releases.find(({ resource }) => lacksCluster(resource));
    const place = helm ?? first?.resource.declaration ?? kubernetes;
    yield {
      at: headerOf(place.file, place.block),
      message: `${CONSEQUENCE}: the helm provider does not use the kubernetes provider's connection, and has none of its own. Give it the same settings.`,
      fixes: [
        {
          title: "Copy the settings of the kubernetes provider",
          safe: false,
          edits: helm && hasKubernetes(helm) ? undefined : copySettings(kubernetes, helm, provider.major),
        },
      ],
    };
  },
});

function isDefault(provider: Declaration): boolean {
  return !provider.attribute("alias");
}

function hasKubernetes(provider: Declaration): boolean {
  return !!provider.attribute("kubernetes") || provider.blocks("kubernetes").length > 0;
}

/** Whether a release gets the root's default configuration, and that names no cluster. */
function lacksCluster(resource: ResourceInstance): boolean {
  if (resource.presence === "off" || providerNameOf(resource).includes(".")) return false;
  const configuration = providerConfigurationOf(resource);
  if (!configuration) return !passesProviders(resource);
  const { declaration, instance } = configuration;
  if (instance.caller || !isDefault(declaration)) return false;
  const connections = partObjects(declaration, KUBERNETES, instance.scope);
  if (connections.length === 0) return !hasKubernetes(declaration);
  // Any other key is a misspelling or a leftover, which has a finding of its own.
  const isDetail = (key: string) => keysOf(KUBERNETES).includes(key) && !CLUSTER_KEYS.includes(key);
  return connections.every(
    ({ members, rest, marks }) => !rest?.length && marks === Mark.none && [...members.keys()].every(isDetail),
  );
}

function passesProviders({ instance }: ResourceInstance): boolean {
  for (let { caller } = instance; caller; caller = caller.instance.caller) {
    if (caller.declaration.attribute("providers")) return true;
  }
  return false;
}

function copySettings(
  from: Declaration,
  helm: Declaration | undefined,
  major: ProviderMajor,
): Edit[] | undefined {
  const execs = from.blocks("exec");
  if (isJsonFile(from.file) || (helm && isJsonFile(helm.file))) return undefined;
  if (execs.some(({ block }) => block.type.text === "dynamic")) return undefined;
  const copy = (file: SourceFile, { name, value }: Attribute) =>
    `${name.text} = ${dedentedSource(file.span(value))}`;
  const nest = (name: string, lines: readonly string[]) =>
    `${name} ${major === 3 ? "= " : ""}{\n${indentLines(lines.join("\n"))}\n}`;
  const text = nest("kubernetes", [
    ...from
      .attributes()
      .filter(({ attribute }) => KUBERNETES.optional.includes(attribute.name.text))
      .map(({ file, attribute }) => copy(file, attribute)),
    ...execs.map(
      ({ file, block }) =>
        `\n${nest(
          "exec",
          block.body.attributes.map((it) => copy(file, it)),
        )}`,
    ),
  ]);
  // Indenting would change the content of such a heredoc.
  if (/<<\w/.test(text)) return undefined;
  if (helm) return addBlock(helm.file, helm.block, text);
  const name = requiredHelmName(from.module) ?? "helm";
  return addTopLevelBlock(from.file, `provider "${name}" {\n${indentLines(text)}\n}`, from.block);
}
