import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tfhelm } from "../cli/run.js";
import { BLOCK_CASES } from "../migrate/block-cases.js";
import { folderWith } from "../support/folder.js";

const MODULE = path.join(import.meta.dirname, "../migrate/every-form");

test.each(BLOCK_CASES)("terraform fmt agrees: %s", (_, _before, after) => {
  expect(execFileSync("terraform", ["fmt", "-"], { input: after, encoding: "utf8" })).toBe(after);
});

test("Helm stores the same values from provider 2 and, after the migration, from provider 3", () => {
  const folder = folderWith();
  fs.cpSync(MODULE, folder, { recursive: true });
  const namespace = `migration-${randomUUID()}`;
  const env = {
    ...process.env,
    CHECKPOINT_DISABLE: "1",
    TF_VAR_namespace: namespace,
    TF_VAR_cluster: cluster(),
  };
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  const terraform = (...args: string[]) => run("terraform", ...args, "-no-color");
  const stored = (what: string) =>
    ["forms", "dialects"].map((name): unknown =>
      JSON.parse(run("helm", "get", what, name, "-n", namespace, "-o", "json")),
    );
  run("kubectl", "create", "namespace", namespace);
  onTestFinished(() => void execFileSync("kubectl", ["delete", "namespace", namespace, "--wait=false"]));

  expect(terraform("init")).toContain("hashicorp/helm v2.");
  terraform("apply", "-auto-approve");
  const before = { values: stored("values"), outputs: terraform("output", "-json") };
  expect(before.values).toEqual([
    {
      kept: true,
      text: "one\n  two\n",
      map: { a: 1, b: false },
      list: ["x", "y"],
      set: { p: "p", q: "q" },
      typed: "7",
      plain: 7,
      on: true,
      hosts: ["a.hosts", "b.hosts"],
      hidden: { number: 1, flag: "true" },
    },
    { twice: 1, lost: [{ name: "a" }], written: ["a", "b"], computed: ["a", "b"], after: "forms" },
  ]);

  expect(tfhelm(folder, ["migrate"])).toMatchObject({ status: 0, stderr: "" });
  terraform("fmt", "-check", "-recursive", "-diff");
  expect(terraform("init", "-upgrade")).toContain("hashicorp/helm v3.");
  const applied = terraform("apply", "-auto-approve");
  expect(applied).toContain("UpgradeState Triggered");
  expect(applied).toContain("0 added, 2 changed, 0 destroyed");
  // A second revision shows that provider 3 has sent the values itself.
  expect(stored("metadata")).toMatchObject([{ revision: 2 }, { revision: 2 }]);
  expect({ values: stored("values"), outputs: terraform("output", "-json") }).toEqual(before);
  expect(terraform("plan")).toContain("No changes.");

  // The summary warns that there is no way back.
  fs.cpSync(MODULE, folder, { recursive: true });
  terraform("init", "-upgrade");
  expect(() => terraform("plan")).toThrow(/newer provider version/);
});

/** The lab's own API server, for the provider block to reach through `exec`. */
function cluster(): string {
  const read = (field: string) =>
    execFileSync("kubectl", ["config", "view", "--minify", "--flatten", "-o", `jsonpath={${field}}`], {
      encoding: "utf8",
    });
  return JSON.stringify({
    host: read(".clusters[0].cluster.server"),
    authority: Buffer.from(read(".clusters[0].cluster.certificate-authority-data"), "base64").toString(),
    token: read(".users[0].user.token"),
  });
}
