import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import {
  type ProviderConstraint,
  providerRequirements,
  type ProviderRequirements,
  providerSourceOf,
  requiredProviders,
} from "../terraform/provider-version.js";
import { canMeetAll } from "../terraform/version-constraint.js";

export const HELM_PROVIDER = "hashicorp/helm";

/** The versions of the Helm provider that a module can run with. `init` takes the newest of them. */
export interface ProviderVersions {
  /** Absent when a constraint contradicts it, since Terraform then runs nothing until it is renewed. */
  readonly locked: ProviderRequirements["locked"];
  readonly contradictedLock: ProviderRequirements["locked"];
  readonly constraints: readonly ProviderConstraint[];
  /** False when no version meets the constraints, or when `helm` is some other provider. */
  readonly isKnown: boolean;
  /** Whether the lock file, or else the constraints, allow a version in a range such as `>= 2.6`. */
  allows(range: string): boolean;
}

const known = new WeakMap<ModuleInstance, ProviderVersions>();

export function providerVersions(instance: ModuleInstance): ProviderVersions {
  let versions = known.get(instance);
  if (!versions) known.set(instance, (versions = readVersions(instance)));
  return versions;
}

/** The local name under which a module's `required_providers` lists the Helm provider. */
export function requiredHelmName(module: Module): string | undefined {
  return [...requiredProviders(module).keys()].find(
    (name) => providerSourceOf(module, name) === HELM_PROVIDER,
  );
}

function readVersions(instance: ModuleInstance): ProviderVersions {
  const { locked, constraints } = providerRequirements(instance, HELM_PROVIDER);
  const texts = constraints.map(({ text }) => text);
  const holds = !!locked && canMeetAll([locked.version, ...texts]);
  const limits = holds ? [locked.version] : texts;
  return {
    locked: holds ? locked : undefined,
    contradictedLock: holds ? undefined : locked,
    constraints,
    isKnown: canMeetAll(texts) && providerSourceOf(instance.module, "helm") === HELM_PROVIDER,
    allows: (range) => canMeetAll([...limits, range]),
  };
}
