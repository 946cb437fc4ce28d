import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { OLD } from "../migrate/support.js";
import { folderWith } from "../support/folder.js";
import { MIRROR, release } from "../upgrade/support.js";
import { CLI, environment, tfhelm } from "./run.js";

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const CAUSE = "it is encoded as UTF-16, not UTF-8.";
const ADDONS = 'module "addons" {\n  source = "aws-ia/eks-blueprints-addons/aws"\n}\n';
const NOT_INSTALLED = 'Not read until "terraform init" installs them: module.addons.';

test.each(["values", "render"])("%s names a file that it cannot read, and exits with 1", (command) => {
  const root = folderWith({ "main.tf": utf16(OLD), "terraform.tfvars": utf16('a = "b"') });
  const { status, stderr } = tfhelm(root, [command]);
  expect(stderr).toContain(`main.tf:1: This was not checked: ${CAUSE}`);
  expect(stderr).toContain(`terraform.tfvars:1: This was not checked: ${CAUSE}`);
  expect(status).toBe(1);
});

test.each(["values", "render"])("%s names a module that is not installed", (command) => {
  expect(tfhelm(folderWith({ "main.tf": ADDONS }), [command])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(NOT_INSTALLED),
  });
});

test("check names such a module only where its call is asked for", () => {
  const root = folderWith({ "addons.tf": ADDONS, "other.tf": "", "some.yaml": "exclude: [addons.tf]\n" });
  expect(tfhelm(root, ["check", "addons.tf"]).stdout).toContain(NOT_INSTALLED);
  expect(tfhelm(root, ["check", "other.tf"]).stdout).not.toContain(NOT_INSTALLED);
  expect(tfhelm(root, ["check", "--config", "some.yaml"]).stdout).not.toContain(NOT_INSTALLED);
});

test.each([
  ["cannot be read", utf16(OLD), `main.tf  This was not checked: ${CAUSE}`],
  ["does not parse", OLD.replace('"helm_release"', '"helm_release'), "main.tf:1  "],
])("migrate does not call a module converted whose only Helm file %s", (_, text, line) => {
  const { status, stdout } = tfhelm(folderWith({ "main.tf": text }), ["migrate"]);
  expect(stdout).toContain(`Nothing is converted.\n\nNot searched:\n  ${line}`);
  expect(status).toBe(1);
});

test("migrate passes over a broken file that has nothing of Helm", () => {
  expect(tfhelm(folderWith({ "main.tf": "locals {" }), ["migrate"]).status).toBe(0);
});

test("migrate goes on without a variables file that it cannot read, and says so", () => {
  const root = folderWith({ "main.tf": OLD, "terraform.tfvars": utf16('a = "b"') });
  expect(tfhelm(root, ["migrate"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`not compared on their values:\n  terraform.tfvars  ${CAUSE}`),
  });
});

test("upgrade names a variables file that it cannot read", () => {
  const main = `variable "v" {}\n${release("var.v")}`;
  const root = folderWith({ ...MIRROR, "main.tf": main, "terraform.tfvars": utf16('v = "1.0.0"') });
  expect(tfhelm(root, ["upgrade"]).stderr).toBe(
    "tfhelm: Versions and values may be missing: terraform.tfvars cannot be read in full. Run tfhelm check.\n",
  );
});

test.skipIf(process.platform === "win32")("a pipe given for a file is called a pipe", () => {
  const root = folderWith({ "main.tf": OLD });
  const { stderr } = spawnSync(
    "sh",
    ["-c", 'echo {} | "$@"', "sh", process.execPath, CLI, "check", "--state", "/dev/stdin"],
    {
      cwd: root,
      env: environment(root),
      encoding: "utf8",
    },
  );
  expect(stderr).toContain("/dev/stdin: it is a device, pipe or socket, not a regular file.");
});
