import type { HelmModule } from "../../../helm/module.js";
import type { Release } from "../../../helm/release.js";
import { quoted } from "../../wording.js";
import { deployerOf, isMember, type Account } from "./account.js";
import { guardedObjectsOf, type GuardedObject } from "./chart-objects.js";
import { grantsAround, mayAllow, mayHaveOtherAccess, permissionsFor, type Grant } from "./grants.js";

/** A permission that a release needs, and that nothing in the configuration may give its deployer. */
export interface Shortfall {
  readonly release: Release;
  /** Undefined for whoever runs Terraform. */
  readonly account: Account | undefined;
  readonly object: GuardedObject;
  readonly permission: string;
  /** What the account is sure to have. */
  readonly grants: readonly Grant[];
}

/** The first one of each release. */
export function shortfallsIn({ instance, releases }: HelmModule): Shortfall[] {
  return releases.flatMap((release) => {
    const deployer = deployerOf(release);
    if (!deployer) return [];
    const account = deployer === "runner" ? undefined : deployer;
    const possible = grantsAround(instance).filter(
      ({ members }) => !account || members.some((member) => isMember(member, account) !== false),
    );
    const missing = guardedObjectsOf(release)
      .flatMap((object) => permissionsFor(object).map((permission) => ({ object, permission })))
      .find(({ object, permission }) => !possible.some(({ role }) => mayAllow(role, object, permission)));
    if (!missing || mayHaveOtherAccess(instance, account)) return [];
    const grants = possible.filter(
      ({ resource, members }) =>
        account && resource.presence !== "off" && members.some((member) => isMember(member, account)),
    );
    return { release, account, grants, ...missing };
  });
}

/** Such as `a pre-install hook of "ingress-nginx" deletes a ClusterRole`. */
export function describeNeed({ release, object: { kind, hook }, permission }: Shortfall): string {
  const chart = quoted(release.chart.name ?? release.resource.name);
  const verb = permission.endsWith(".delete") ? "deletes" : "creates";
  return `${hook ? `a ${hook} hook of ${chart}` : `the chart ${chart}`} ${verb} a ${kind}`;
}
