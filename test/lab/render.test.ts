import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { tfhelm } from "../cli/run.js";
import { requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  "chart/values.yaml": "image: { tag: a }\ngone: 1\n",
  "chart/templates/all.yaml": `apiVersion: v1
kind: ConfigMap
metadata: { name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }} }
data:
  numbers: "{{ .Values.fromSet }} {{ .Values.fromYaml }} {{ .Values.image.tag }}"
  all: {{ toJson .Values | quote }}
`,
};

const ARGUMENTS = String.raw`
  name      = "a"
  namespace = "b"
  chart     = "./chart"
  values    = ["fromYaml: 12345678\nlist: [{a: 1}, off]\ntext: \"\\u0085 é $(x)\""]
  set = [
    { name = "fromSet", value = "12345678" },
    { name = "list[0].b\\.c", value = "-2" },
    { name = "gone", value = "null" },
  ]`;

const manifests = (yaml: string) => parseAllDocuments(yaml).map((document) => document.toJS());
const run = (root: string) => tfhelm(root, ["render"], { PATH: process.env["PATH"], TFHELM_OFFLINE: "0" });

test("render gives the manifests of the provider's helm_template", () => {
  const output = 'output "manifest" {\n  value = data.helm_template.a.manifest\n}\n';
  const root = folderWith({
    ...CHART,
    ...requiring(3),
    "main.tf": `data "helm_template" "a" {${ARGUMENTS}\n}\n${output}`,
  });
  const terraform = (...args: string[]) => execFileSync("terraform", args, { cwd: root, encoding: "utf8" });
  terraform("init");
  terraform("apply", "-auto-approve");
  const expected = manifests(terraform("output", "-raw", "manifest"));

  fs.writeFileSync(path.join(root, "main.tf"), `resource "helm_release" "a" {${ARGUMENTS}\n}\n`);
  expect(expected[0].data.numbers).toBe("12345678 1.2345678e+07 a");
  expect(manifests(run(root).stdout)).toEqual(expected);
});

test("a template's failure is reported on the value that caused it", () => {
  const main =
    'resource "helm_release" "a" {\n  name = "a"\n  chart = "./chart"\n  values = ["image: nginx"]\n}\n';
  const { status, stderr } = run(folderWith({ ...CHART, "main.tf": main }));
  expect(stderr).toMatch(/main\.tf:4: helm_release\.a: The chart fails on image: /);
  expect(status).toBe(1);
});
