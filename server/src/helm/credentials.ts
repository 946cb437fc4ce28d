import path from "node:path";
import type { ChartCredentials, RegistryLogin } from "../charts/request.js";
import { findAttribute } from "../hcl/query.js";
import { evaluate } from "../terraform/evaluate/evaluate.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import { toBool } from "../terraform/values/convert.js";
import { knownString } from "../terraform/values/inspect.js";
import type { Value } from "../terraform/values/value.js";
import { type ProviderConfiguration, providerConfigurationOf } from "./provider-configuration.js";

/** The logins and Helm paths that a release and its provider block give, as far as the code shows them. */
export function credentialsOf(resource: ResourceInstance): ChartCredentials {
  const provider = providerConfigurationOf(resource);
  const own = (name: string): Value | undefined => resource.argument(name)?.value;
  const file = (value: Value | undefined): string | undefined => {
    const name = knownString(value);
    return name ? path.resolve(resource.scope.workingDirectory, name) : undefined;
  };
  const passCredentials = own("pass_credentials");
  return {
    username: knownString(own("repository_username")),
    password: knownString(own("repository_password")),
    caFile: file(own("repository_ca_file")),
    certFile: file(own("repository_cert_file")),
    keyFile: file(own("repository_key_file")),
    passCredentials: passCredentials && toBool(passCredentials),
    registries: provider && registryLogins(provider),
    repositoryConfigPath: file(provider?.argument("repository_config_path")),
    registryConfigPath: file(provider?.argument("registry_config_path")),
    repositoryCache: file(provider?.argument("repository_cache")),
  };
}

function registryLogins({ declaration, instance, argument }: ProviderConfiguration): RegistryLogin[] {
  const list = argument("registries");
  const objects = list?.kind === "list" ? list.items.filter((item) => item.kind === "map") : [];
  const readers = [
    ...objects.map((object) => (name: string) => object.members.get(name)?.value),
    ...declaration.blocks("registry").map(({ file, block }) => (name: string) => {
      const attribute = findAttribute(block.body, name);
      return attribute && evaluate(attribute.value, file, instance.scope);
    }),
  ];
  return readers.flatMap((read) => {
    const [url, username, password] = ["url", "username", "password"].map((name) => knownString(read(name)));
    return url && username && password ? [{ url, username, password }] : [];
  });
}
