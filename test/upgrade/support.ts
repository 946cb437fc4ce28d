import fs from "node:fs";
import path from "node:path";
import { tfhelm } from "../cli/run.js";
import { folderWith } from "../support/folder.js";

export function chart(name: string, version: string, values: string, template: string) {
  const folder = `mirror/${name}-${version}`;
  return {
    [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: ${version}\n`,
    [`${folder}/values.yaml`]: values,
    [`${folder}/templates/all.yaml`]: template,
  };
}

export const reading = (...keys: string[]) => keys.map((key) => `${key}: {{ .Values.${key} }}\n`).join("");

const CONFIG = `mirrors:
  https://charts.example.com: ./mirror
  https://traefik.github.io/charts: ./mirror
  oci://registry.example.com/charts: ./mirror
environments: ["env/*.tfvars"]
`;

export const MIRROR = {
  ".tfhelm.yaml": CONFIG,
  ...chart("app", "1.0.0", "replicaCount: 1\nport: 80\n", reading("replicaCount", "port")),
  ...chart("app", "2.0.0", "replicas: 1\nport: 8080\n", reading("replicas", "port")),
  ...chart("db", "1.0.0", "port: 1\n", reading("port")),
};

/** `version` is an expression, on line 5. `rest` starts on line 6. */
export function release(version: string, rest = "", name = "app", label = name): string {
  return `resource "helm_release" "${label}" {
  name       = "${label}"
  repository = "https://charts.example.com"
  chart      = "${name}"
  version    = ${version}
${rest}}
`;
}

export function tree(files: Record<string, string>) {
  const root = folderWith({ ...MIRROR, ...files });
  return {
    root,
    upgrade: (...args: string[]) => tfhelm(root, ["upgrade", ...args]),
    read: (name: string) => fs.readFileSync(path.join(root, name), "utf8"),
  };
}
