import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CLI, environment, tfhelm } from "../cli/run.js";
import { folderWith } from "../support/folder.js";

function copyOf(example: string): string {
  const cwd = folderWith();
  cpSync(path.resolve(import.meta.dirname, "../../examples", example), cwd, { recursive: true });
  return cwd;
}

/** The first finding that `explain` gives for the example's log, with the text of its line. */
function firstFinding(cwd: string) {
  const input = readFileSync(path.join(cwd, "apply.log"));
  const options = { cwd, input, env: environment(cwd), encoding: "utf8" } as const;
  const { stdout } = spawnSync(process.execPath, [CLI, "explain", "-"], options);
  expect(stdout).toMatch(/Release: helm_release\.\w+ "[\w-]+"\n +Place: +main\.tf:\d+\n/);
  const [, file, line, rule] = /Found: +(\S+):(\d+) \w+ \[(.*)\]/.exec(stdout) ?? [];
  return (
    file && { rule, line: readFileSync(path.join(cwd, file), "utf8").split("\n")[Number(line) - 1]?.trim() }
  );
}

function expectQuiet(cwd: string): void {
  const { status, stdout } = tfhelm(cwd, ["check", "--fail-on", "info"]);
  expect(stdout).not.toMatch(/: (?:error|warning|info): /);
  expect(status).toBe(0);
  expect(firstFinding(cwd)).toBeUndefined();
}

test.each([
  ["aks-static-ip", "aks-resource-group-annotation", "value = azurerm_public_ip.ingress.ip_address"],
  ["gke-ingress", "gke-role-insufficient", 'role    = "roles/editor"'],
])("%s: the log leads to the line, and the fixes to a quiet module", (example, rule, line) => {
  const cwd = copyOf(example);
  expect(firstFinding(cwd)).toEqual({ rule, line });
  tfhelm(cwd, ["check", "--fix", "--unsafe-fixes"]);
  expectQuiet(cwd);
});

test("local-chart: the log leads to the line, and the advice to a quiet module", () => {
  const cwd = copyOf("local-chart");
  const choice = 'var.in_pipeline ? "/pipeline/charts/gateway" : ';
  expect(firstFinding(cwd)).toEqual({
    rule: "local-chart-absolute-path",
    line: expect.stringContaining(choice),
  });
  const file = path.join(cwd, "main.tf");
  writeFileSync(file, readFileSync(file, "utf8").replace(choice, ""));
  expectQuiet(cwd);
});
