import { providerConfigurationOf } from "../../../helm/provider-configuration.js";
import type { Release } from "../../../helm/release.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toText } from "../../../terraform/values/convert.js";
import { knownString } from "../../../terraform/values/inspect.js";
import { stringValue } from "../../../terraform/values/make.js";
import { HOLE } from "../../../terraform/values/text.js";
import { originOf, type Origin, type Value } from "../../../terraform/values/value.js";
import { clusterOf, connectionOf, managedTwinOf } from "../cluster.js";
import { isPlaceholder, isSameName, settledString } from "../same-name.js";
import { attributeOf, withSources } from "../trace.js";
import { CLUSTER } from "./address.js";

/** A service account that the code names, with the place where it does. */
export interface Account {
  readonly value: Value;
  readonly site: Origin;
  readonly instance: ModuleInstance;
}

/**
 * The Google identity as which a release is installed: an account, or whoever runs Terraform. Undefined where
 * the cluster is not GKE's, or the credentials are not Google's.
 */
export function deployerOf(release: Release): Account | "runner" | undefined {
  const members = connectionOf(providerConfigurationOf(release.resource))?.members;
  const token = members?.get("token")?.value;
  const source = attributeOf(token)?.resource;
  if (source?.type === "google_client_config") return impersonatedBy(source) ?? "runner";
  if (source?.type === "google_service_account_access_token") return targetOf(source) ?? "runner";
  const exec = members?.get("exec")?.value;
  if (withSources(exec ? [exec] : []).some((part) => knownString(part)?.endsWith("gke-gcloud-auth-plugin")))
    return "runner";
  const hasCredentials = ["token", "exec", "client_certificate", "username"].some((name) =>
    members?.has(name),
  );
  return !hasCredentials && clusterOf(release, CLUSTER) ? "runner" : undefined;
}

function impersonatedBy(client: ResourceInstance): Account | undefined {
  const provider = providerConfigurationOf(client);
  const found = provider?.declaration.attribute("impersonate_service_account");
  const value = provider?.argument("impersonate_service_account");
  if (provider && found && value)
    return accountAt(value, originOf(found.file, found.attribute.value), provider.instance);
  const source = attributeOf(provider?.argument("access_token"))?.resource;
  return source?.type === "google_service_account_access_token" ? targetOf(source) : undefined;
}

function targetOf(token: ResourceInstance): Account | undefined {
  const target = token.argument("target_service_account");
  return target && accountAt(target.value, target.site, token.instance);
}

function accountAt(value: Value, site: Origin, instance: ModuleInstance): Account | undefined {
  return toText(value)?.chars && !isPlaceholder(value) ? { value, site, instance } : undefined;
}

/** Whether an IAM member is the account. Undefined where it may be, or may be a group that holds it. */
export function isMember(member: Value, account: Account): boolean | undefined {
  const text = toText(member);
  const prefix = /^\w+:/.exec(text?.chars ?? "")?.[0];
  if (prefix === "user:") return false;
  if (!text || (prefix && prefix !== "serviceAccount:")) return undefined;
  const email = prefix ? stringValue(text.slice(prefix.length), member.origin) : member;
  if (isSameName(email, account.value)) return true;
  const [a, b] = [email, account.value].map(accountResourceOf);
  if (a && a === b) return true;
  if (a?.mode === "resource" && b?.mode === "resource") return false;
  const [first, second] = [email, account.value].map(accountIdOf);
  if (!first || !second) return undefined;
  // Two addresses that are both written out differ in their project.
  return first === second && !(settledString(email) && settledString(account.value));
}

export function accountResourceOf(value: Value): ResourceInstance | undefined {
  const resource = attributeOf(value)?.resource;
  return resource?.type.endsWith("_service_account") ? managedTwinOf(resource, "account_id") : undefined;
}

/** The part of the address before the "@". */
function accountIdOf(value: Value): string | undefined {
  const id = settledString(accountResourceOf(value)?.argument("account_id")?.value);
  const [name] = (id ?? toText(value)?.chars ?? HOLE).replace(/.*\//, "").split("@");
  return name?.includes(HOLE) ? undefined : name;
}
