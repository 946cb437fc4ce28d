import { removeItem } from "../../../hcl/edit/body.js";
import { removeObjectItem } from "../../../hcl/edit/collection.js";
import { adaptText, isJsonFile, startsLine } from "../../../hcl/edit/layout.js";
import { findAttribute, findItem } from "../../../hcl/query.js";
import { configurationOf, providerConfigurationOf } from "../../../helm/provider-configuration.js";
import { helmProviderBlocks } from "../../../helm/provider-parts.js";
import { EKS_TOKEN_SECONDS } from "../../../knowledge/aws.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import { evaluateBlocks } from "../../../terraform/modules/nested-blocks.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toNumber } from "../../../terraform/values/convert.js";
import type { MapValue, Member } from "../../../terraform/values/value.js";
import { type Edit, replace } from "../../../text/edit.js";
import { encloses, textOf } from "../../../text/source.js";
import { defineRule, type ProposedFix } from "../../rule.js";
import { connectionOf } from "../cluster.js";
import { isPlaceholder } from "../same-name.js";
import { copyOf, plain, spell } from "../spelling.js";
import { attributeOf } from "../trace.js";

const example = (data: string, credentials: string) => `data "aws_eks_cluster" "main" {
  name = "main"
}
${data}
provider "helm" {
  kubernetes = {
    host                   = data.aws_eks_cluster.main.endpoint
    cluster_ca_certificate = base64decode(data.aws_eks_cluster.main.certificate_authority[0].data)
    ${credentials}
  }
}
`;

export const eksTokenExpires = defineRule({
  id: "eks-token-expires",
  severity: "hint",
  docs: {
    what: "Finds Helm providers that sign in to EKS with the 15-minute token of `aws_eks_cluster_auth`.",
    why: `Terraform reads the token while it plans and does not renew it. A saved plan or a long apply then fails with \`Unauthorized\`, or "the server has asked for the client to provide credentials". \`exec\` fetches a token whenever one is needed, but needs the AWS CLI where Terraform runs. So \`--unsafe-fixes\` writes it only where a provider of the module already runs \`aws\`.

Short runs work, so this is a hint. It is an info where a release's \`timeout\` alone is longer than the token's life.`,
    bad: example(
      '\ndata "aws_eks_cluster_auth" "main" {\n  name = "main"\n}\n',
      "token                  = data.aws_eks_cluster_auth.main.token",
    ),
    good: example("", execText("exec =", ['"--cluster-name"', '"main"']).replaceAll("\n", "\n    ")),
  },
  *checkModule({ instance, releases }) {
    for (const declaration of helmProviderBlocks(instance.module)) {
      const connection = connectionOf(configurationOf(declaration, instance));
      const token = connection?.members.get("token");
      const source = attributeOf(token?.value)?.resource;
      if (!connection || !token?.site || source?.type !== "aws_eks_cluster_auth") continue;
      const slow = releases.find(({ resource }) => {
        const timeout = resource.argument("timeout")?.value;
        const isSlow = timeout && (toNumber(timeout) ?? 0) > EKS_TOKEN_SECONDS;
        return isSlow && providerConfigurationOf(resource)?.declaration === declaration;
      });
      const also = slow ? `, less than the timeout of ${slow.resource.address}` : "";
      const isInBlock = encloses(declaration.file.span(declaration.block), connection.origin);
      yield {
        at: token.site,
        severity: slow ? "info" : "hint",
        message: `A saved plan or a long apply fails with "Unauthorized": the token of ${source.address} is read once and lasts 15 minutes${also}. Use exec with "aws eks get-token".`,
        fixes: isInBlock ? execFix(connection, source, instance) : [],
      };
    }
  },
});

function execFix(connection: MapValue, source: ResourceInstance, instance: ModuleInstance): ProposedFix[] {
  const written = source.instance === instance ? copyOf(source.argument("name")?.site) : undefined;
  const name = written === undefined ? spell(instance, source, "name") : plain(written);
  if (!name) return [];
  const { options, isComplete } = cliOptionsOf(source, instance);
  const edits = replaceToken(connection, ['"--cluster-name"', name.expression, ...options]);
  // Unsafe: it needs the AWS CLI, which finds its credentials by itself.
  return [
    {
      title: "Fetch tokens with exec",
      safe: false,
      preferred: isComplete && runsAwsCli(instance),
      edits: edits && [...edits, ...name.edits],
    },
  ];
}

/** A hint must not make a root module that works need another program. */
function runsAwsCli({ module }: ModuleInstance): boolean {
  return module
    .declarations("provider")
    .some(({ file, block }) => /^[^#/\n]*\bcommand\s*=\s*"aws"/m.test(textOf(file.span(block))));
}

/** The options that make the CLI act as the AWS provider does, and whether they cover all of its settings. */
function cliOptionsOf(source: ResourceInstance, instance: ModuleInstance) {
  const provider = providerConfigurationOf(source);
  if (!provider) return { options: [], isComplete: true };
  const [own] = evaluateBlocks([provider.declaration], provider.instance.scope).blocks;
  const members = own?.object.members;
  const roles = evaluateBlocks(provider.declaration.blocks("assume_role"), provider.instance.scope);
  const role = roles.hasUnknown ? undefined : roles.blocks[0]?.object.members;
  const settings: [string, Member | undefined][] = [
    ["--region", members?.get("region")],
    ["--profile", members?.get("profile")],
    ["--role-arn", role?.get("role_arn")],
  ];
  let isComplete =
    !members?.has("access_key") &&
    !members?.has("assume_role_with_web_identity") &&
    !roles.hasUnknown &&
    roles.blocks.length < 2 &&
    !role?.has("external_id");
  const options: string[] = [];
  for (const [option, member] of settings) {
    if (!member) continue;
    const isSet = member.value.kind !== "null" && !isPlaceholder(member.value);
    const expression = isSet && provider.instance === instance ? copyOf(member.site) : undefined;
    if (expression) options.push(`"${option}"`, expression);
    else if (option !== "--region") isComplete = false;
  }
  return { options, isComplete };
}

function replaceToken(
  { origin: { file, node }, members }: MapValue,
  options: readonly string[],
): Edit[] | undefined {
  if (isJsonFile(file)) return undefined;
  if (node?.kind === "object") {
    const item = findItem(node, "token");
    if (members.has("exec")) return removeObjectItem(file, node, "token");
    return item && [replace(file.span(item), adaptText(file, item.start, execText("exec =", options)))];
  }
  const attribute = node?.kind === "block" ? findAttribute(node.body, "token") : undefined;
  if (!attribute || !startsLine(file, attribute.start)) return undefined;
  if (members.has("exec")) return removeItem(file, attribute);
  return [replace(file.span(attribute), adaptText(file, attribute.start, execText("exec", options)))];
}

function execText(opening: string, options: readonly string[]): string {
  return `${opening} {
  api_version = "client.authentication.k8s.io/v1beta1"
  command     = "aws"
  args        = ["eks", "get-token", ${options.join(", ")}]
}`;
}
