import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCheck } from "../../server/src/cli/run-check.js";
import { setValueComma } from "../../server/src/rules/set/set-value-comma.js";
import { ModuleInstance } from "../../server/src/terraform/modules/instance.js";
import { folderWith } from "../support/folder.js";
import { releaseWith } from "./modules.js";

const RELEASE = releaseWith('set = [{ name = "podAnnotations.example.com/a", value = "a" }]');

/** Runs `check` in this process, where a fault can be planted. */
async function check() {
  const root = folderWith({ "a/main.tf": RELEASE, "b/main.tf": RELEASE });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    vi.spyOn(process[stream], "write").mockImplementation((text) => !!(output[stream] += String(text)));
  onTestFinished(() => void vi.restoreAllMocks());
  const status = await runCheck([root], { format: "json", failOn: "error", offline: true });
  const { findings }: { findings: { file: string }[] } = JSON.parse(output.stdout);
  return {
    status,
    stderr: output.stderr,
    modules: findings.map(({ file }) => path.basename(path.dirname(file))),
  };
}

test("a rule that throws costs only its findings, is told once, and fails the run", async () => {
  vi.spyOn(setValueComma, "checkValues").mockImplementation(() => {
    throw new Error("planted");
  });
  const { status, stderr, modules } = await check();
  expect([status, modules]).toEqual([2, ["a", "b"]]);
  expect(stderr.match(/The rule set-value-comma failed: Error: planted/g)).toHaveLength(1);
  expect(stderr).toContain("The check is incomplete");
});

test("a module whose evaluation throws costs only itself, and fails the run", async () => {
  vi.spyOn(ModuleInstance.prototype, "resources").mockImplementation(function (
    this: ModuleInstance,
    mode,
    type,
  ) {
    if (path.basename(this.module.directory) === "a") throw new Error("planted");
    return this.module.declarations(mode, type).flatMap((declaration) => this.resourcesOf(declaration));
  });
  const { status, stderr, modules } = await check();
  expect([status, modules]).toEqual([2, ["b"]]);
  expect(stderr.match(/Checking .*a failed: Error: planted/g)).toHaveLength(1);
});
