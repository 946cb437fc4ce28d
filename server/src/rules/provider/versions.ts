import type { ProviderVersions } from "../../helm/provider-versions.js";
import type { Example } from "../rule.js";
import { quoted } from "../wording.js";

/** Which provider `init` takes and why, such as "the lock file selects Helm provider 3.0.2". */
export function whySelected(versions: ProviderVersions): string {
  const { locked, constraints } = versions;
  if (locked) return `the lock file selects Helm provider ${locked.version}`;
  const major = [3, 2, 1].find((each) => versions.allows(`>= ${each}`)) ?? 0;
  const deciding =
    constraints.find((constraint) => !constraint.admits(major + 1) && major < 3) ??
    constraints.find((constraint) => !constraint.admits(major - 1));
  return `${deciding ? `the constraint ${quoted(deciding.text)}` : "init"} selects Helm provider ${major}`;
}

/** An example for a rule's page, under a constraint. */
export function underConstraint(constraint: string, main: string): Example {
  return {
    "main.tf": main,
    "versions.tf": `terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "${constraint}"
    }
  }
}`,
  };
}
