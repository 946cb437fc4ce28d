import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI } from "../cli/run.js";
import { requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";

const HOOK = `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Namespace }}-admission
  annotations: { helm.sh/hook: pre-install }
`;

// The lab has no controllers, so the Service never gets an address.
const LOAD_BALANCER = `apiVersion: v1
kind: Service
metadata: { name: edge }
spec: { type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{ port: 80 }] }
`;

describe.each([2, 3] as const)("provider %i", (major) => {
  test("a pre-install hook fails for an account that may not delete cluster roles", () => {
    const namespace = temporaryNamespace();
    const account = `system:serviceaccount:${namespace}:deployer`;
    kubectl(`-n ${namespace} create serviceaccount deployer`);
    kubectl(`-n ${namespace} create role releases --verb=* --resource=secrets`);
    kubectl(`-n ${namespace} create rolebinding releases --role=releases --user=${account}`);
    // It overrides the kubeconfig's token, and leaves the cluster's address and CA.
    const KUBE_TOKEN = kubectl(`-n ${namespace} create token deployer`).trim();

    const text = applyAndExplain(major, namespace, HOOK, ["-json"], { KUBE_TOKEN });
    expect(text).toMatch(/^Error: The account may not delete a hook's object\n/);
    expect(text).toContain('Release: helm_release.edge "edge"\n  Place:   main.tf:1');
    expect(text).toContain(
      `${account}, which has no RBAC permission to delete clusterroles, and the chart's pre-install hook`,
    );
    expect(confirm(text)).toBe("no\n");
  });

  test("a release times out waiting for its load balancer", () => {
    const text = applyAndExplain(major, temporaryNamespace(), LOAD_BALANCER, []);
    expect(text).toMatch(/^Error: The release did not become ready in time\n/);
    expect(text).toContain('Release: helm_release.edge "edge"\n  Place:   main.tf:1');
    expect(confirm(text)).toMatch(/service\/edge +LoadBalancer .*<pending>/);
  });
});

function applyAndExplain(
  major: 2 | 3,
  namespace: string,
  template: string,
  flags: string[],
  env = {},
): string {
  const cwd = folderWith({
    ...requiring(major),
    "chart/Chart.yaml": "apiVersion: v2\nname: edge\nversion: 1.0.0\n",
    "chart/templates/object.yaml": template,
    "main.tf": `resource "helm_release" "edge" {\nname = "edge"\nnamespace = "${namespace}"\nchart = "./chart"\ntimeout = 5\n}\n`,
  });
  const options = {
    cwd,
    encoding: "utf8",
    env: { ...process.env, CHECKPOINT_DISABLE: "1", NO_COLOR: "1", ...env },
  } as const;
  expect(spawnSync("terraform", ["init", "-input=false"], options).status).toBe(0);
  const apply = spawnSync("terraform", ["apply", "-auto-approve", ...flags], options);
  expect(apply.status).toBe(1);
  const input = apply.stdout + apply.stderr;
  return spawnSync(process.execPath, [CLI, "explain", "-", "--offline"], { ...options, input }).stdout;
}

/** Runs the command that the explanation gives. */
function confirm(explanation: string): string {
  const command = /Confirm: kubectl (.*)/.exec(explanation)?.[1] ?? "";
  return spawnSync("kubectl", command.split(" "), { encoding: "utf8" }).stdout;
}

function temporaryNamespace(): string {
  const namespace = `explain-${randomUUID()}`;
  kubectl(`create namespace ${namespace}`);
  onTestFinished(() => {
    kubectl(`-n ${namespace} delete services,secrets,serviceaccounts,roles,rolebindings --all --wait=false`);
    kubectl(`delete namespace ${namespace} --wait=false`);
  });
  return namespace;
}

function kubectl(command: string): string {
  const { status, stdout, stderr, error } = spawnSync("kubectl", command.split(" "), { encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`kubectl ${command}: ${stderr}`);
  return stdout;
}
