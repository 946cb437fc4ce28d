import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { release as versioned, tree } from "../upgrade/support.js";
import { findings, release, tfhelm, UNESCAPED } from "./run.js";

test("a values file in a folder of its own gives its findings, and no others", () => {
  const root = folderWith({
    "main.tf": UNESCAPED.replace("  set =", '  values = [file("${path.module}/values/app.yaml")]\n  set ='),
    "values/app.yaml": "image:\n  tag: 1.10\n",
  });
  expect(findings(root, ["values/app.yaml"])).toEqual(["values/app.yaml:2 value-needs-string"]);
});

test("a file gives the findings that a called module has in it", () => {
  const root = folderWith({
    "main.tf": 'module "app" {\n  source = "./app"\n  key    = "podAnnotations.prometheus.io/path"\n}\n',
    "app/main.tf": `variable "key" {}\n${release("${var.key}").replace(/ {2}version.*\n/, "")}`,
  });
  expect(findings(root, ["main.tf"])).toEqual(["main.tf:3 set-name-escaping"]);
});

test("a file outside any module does not pass for a checked one", () => {
  const root = folderWith({ "docs/notes.yaml": "a: b\n" });
  expect(tfhelm(root, ["check", "docs/notes.yaml"]).stdout).toBe("No Terraform files to check.\n");
});

test("upgrade takes an environment's file for the releases whose version it holds", () => {
  const pinned = 'v = "1.0.0"\n';
  const { upgrade, read } = tree({
    "main.tf": `variable "v" {}\n${versioned("var.v")}`,
    "env/prod.tfvars": pinned,
    "env/test.tfvars": pinned,
  });
  expect(upgrade("env/test.tfvars", "--chart", "app", "--to", "2.0.0").status).toBe(0);
  expect([read("env/prod.tfvars"), read("env/test.tfvars")]).toEqual([pinned, 'v = "2.0.0"\n']);
});
