import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { checkNow } from "../../server/src/engine/check-paths.js";
import { planFixes } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import { aksExample } from "../../server/src/rules/cloud/azure/example.js";
import { exampleFiles } from "../../server/src/rules/example.js";
import { findRule } from "../../server/src/rules/index.js";
import { change, type Files, inModules, withUserIdentity } from "../rules/cloud/fixtures.js";
import { engineWith, requiring } from "../support/engine.js";

const UNGRANTED = aksExample({ assignment: null });

function badExample(id: string, more = ""): [string, string, Files] {
  const files = exampleFiles(findRule(id)?.docs.bad ?? "");
  return [id, "its page", { ...files, ...requiring(3), "more.tf": more }];
}

const GKE_CLUSTER = 'data "google_container_cluster" "main" {\n  name = "main"\n}\n';
const [, , WEAK_ACCOUNT] = badExample("gke-role-insufficient", GKE_CLUSTER);

/** Without the AWS provider, the name that `exec` needs is all that is left of the data source. */
function eksProvider(major: 2 | 3): Files {
  const data = 'data "aws_eks_cluster_auth" "main" {\n  name = "main"\n}\n';
  const signedIn = 'provider "kubernetes" {\n  exec {\n    command = "aws"\n  }\n}\n';
  const main = `provider "helm" {
  kubernetes${major === 3 ? " =" : ""} {
    host  = "https://eks.example.com"
    token = data.aws_eks_cluster_auth.main.token
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "oci://registry.example.com/app:1.2.3"
}
`;
  return { "main.tf": main, "aws.tf": data + signedIn, ...requiring(major) };
}

test.each<[string, string, Files]>([
  badExample("aks-resource-group-annotation"),
  badExample("aks-resource-group-mismatch"),
  badExample("aks-role-missing"),
  badExample("aks-role-principal"),
  badExample("aks-role-scope"),
  badExample("aks-role-insufficient"),
  badExample("aks-role-too-broad", 'variable "subscription_id" {}\n'),
  badExample("aks-role-not-awaited"),
  badExample("aks-ip-sku"),
  badExample("aks-ip-dynamic"),
  badExample("aks-ip-region"),
  badExample("aks-health-probe-path"),
  badExample("cloud-wrong-attribute"),
  badExample("gke-role-insufficient"),
  badExample("gke-address-region"),
  badExample("gke-address-type"),
  ["aks-role-missing", "a user-assigned identity", withUserIdentity(UNGRANTED)],
  [
    "aks-role-missing",
    "a group known by name",
    change(UNGRANTED, "azurerm_resource_group.network.name", '"shared"'),
  ],
  ["aks-role-missing", "sibling modules", inModules()],
  [
    "gke-role-insufficient",
    "an account without a role for clusters",
    change(WEAK_ACCOUNT, "roles/editor", "roles/storage.admin"),
  ],
  ["eks-token-expires", "provider 2", eksProvider(2)],
  ["eks-token-expires", "provider 3", eksProvider(3)],
])("the fix of %s on %s is valid and formatted", (id, _, files) => {
  const { engine, root } = engineWith(files);
  const selection = select(engine, [root]);
  const find = () => checkNow(engine, selection).filter(({ rule }) => rule === id);
  const { rewrites } = planFixes(engine, find, () => true);
  expect(rewrites).not.toEqual([]);
  for (const { before, after } of rewrites) fs.writeFileSync(before.path, after);
  fs.rmSync(`${root}/aws.tf`, { force: true });

  for (const command of [
    ["init", "-backend=false"],
    ["validate"],
    ["fmt", "-check", "-diff", "-recursive"],
  ]) {
    const { status, stdout, stderr } = spawnSync("terraform", [...command, "-no-color"], {
      cwd: root,
      encoding: "utf8",
    });
    expect(status, stdout + stderr).toBe(0);
  }
});
