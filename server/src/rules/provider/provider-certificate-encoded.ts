import { literalString } from "../../hcl/query.js";
import {
  ENCODED_ATTRIBUTES,
  ENCODED_KUBECONFIG_KEY,
  ENCODED_OUTPUTS,
  ENCODED_PEM_START,
  WITHOUT_CLIENT_CERTIFICATE,
} from "../../knowledge/encoded-certificates.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { knownString, possibleValues } from "../../terraform/values/inspect.js";
import type { MapValue, Value } from "../../terraform/values/value.js";
import { textOf } from "../../text/source.js";
import { attributeOf } from "../cloud/trace.js";
import { defineRule } from "../rule.js";
import { connectionsOf } from "./connection.js";

const example = (certificate: string) => `data "aws_eks_cluster" "main" {
  name = "main"
}

provider "helm" {
  kubernetes = {
    host                   = data.aws_eks_cluster.main.endpoint
    cluster_ca_certificate = ${certificate}
  }
}`;

export const providerCertificateEncoded = defineRule({
  id: "provider-certificate-encoded",
  severity: "error",
  docs: {
    what: "Finds certificates and keys that reach the Helm provider still in base64.",
    why: `The provider takes PEM text, while EKS, AKS, GKE and kubeconfig files give it in base64. The connection fails with "unable to parse bytes as PEM block".

Only what is known to be encoded is reported: the attributes of those clusters, followed through locals and local modules, the keys of a decoded kubeconfig, and the outputs of their best-known modules. The client certificate and key of GKE and DigitalOcean are accepted beside another way to log in, since they are normally empty.`,
    bad: example("data.aws_eks_cluster.main.certificate_authority[0].data"),
    good: example("base64decode(data.aws_eks_cluster.main.certificate_authority[0].data)"),
  },

  *checkModule({ instance }) {
    for (const connection of connectionsOf(instance)) {
      for (const name of ["cluster_ca_certificate", "client_certificate", "client_key"]) {
        const member = connection.members.get(name);
        if (!member?.site) continue;
        const branches = possibleValues(member.value).filter(({ alternatives }) => !alternatives);
        const values = member.value.reference ? [member.value] : branches;
        const sources = values.map((value) => encodedSource(value, connection, instance));
        const source = sources.find((each) => each !== undefined);
        if (!source) continue;
        // Decoding another branch, such as null, would fail.
        const isAlways = sources.every((each) => each !== undefined);
        const edits = isAlways ? wrapExpression(member.site, "base64decode(", ")") : undefined;
        yield {
          at: member.site,
          message: `The provider cannot connect to the cluster: ${name} takes PEM text, but ${source} is in base64. Wrap it in base64decode().`,
          holdsSecret: name === "client_key" && member.value.kind === "string",
          fixes: [{ title: "Wrap it in base64decode()", safe: false, edits }],
        };
      }
    }
  },
});

/** What to call a value that is known to be in base64. */
function encodedSource(value: Value, { members }: MapValue, instance: ModuleInstance): string | undefined {
  if (knownString(value)?.startsWith(ENCODED_PEM_START)) return "this value";
  const isMember =
    value.kind === "unknown" && ["index", "get-attribute"].includes(value.origin.node?.kind ?? "");
  const key = isMember && ENCODED_KUBECONFIG_KEY.exec(textOf(value.origin))?.[0];
  if (key && isFromYaml(value)) return `the kubeconfig's ${key}`;
  const read = attributeOf(value);
  const reference = read ? { target: read.resource, path: read.path } : value.reference;
  if (!reference) return undefined;
  const { target, path } = reference;
  const name = `${path.at(-1)} of ${target.address}`;
  if (target.mode === "module") {
    const source = literalString(
      instance.module.find("module", target.name)?.attribute("source")?.attribute.value,
    );
    const isKnown = ENCODED_OUTPUTS.some(
      (it) => it.source.test(source ?? "") && it.output.test(path.join(".")),
    );
    return isKnown ? name : undefined;
  }
  const isNormallyEmpty =
    WITHOUT_CLIENT_CERTIFICATE.includes(target.type) && String(path.at(-1)).startsWith("client_");
  if (isNormallyEmpty && ["token", "exec", "password"].some((key) => members.has(key))) return undefined;
  return ENCODED_ATTRIBUTES.get(target.type)?.test(path.join(".")) ? name : undefined;
}

/** A script or a secret can give decoded text under a kubeconfig's key. */
function isFromYaml(value: Value): boolean {
  const sources = new Set([value]);
  for (const source of sources) {
    const { node } = source.origin;
    if (node?.kind === "call" && node.name.text === "yamldecode") return true;
    for (const input of source.kind === "unknown" ? (source.inputs ?? []) : []) sources.add(input);
  }
  return false;
}
