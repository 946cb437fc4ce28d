import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkNow } from "../../server/src/engine/check-paths.js";
import { planFixes } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import { isModuleFileName } from "../../server/src/terraform/modules/file-names.js";
import { textOf } from "../../server/src/text/source.js";
import { CLI, environment } from "../cli/run.js";
import { engineWith, requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";
import { lines, releaseWith } from "./modules.js";

const block = (name: string, value: string, more = "") =>
  `set {\n    name  = "${name}"\n    value = "${value}"\n${more}  }`;

function fixAll(main: string) {
  const { engine, root } = engineWith({ "main.tf": main, ...requiring(2) });
  const check = () => checkNow(engine, select(engine, [root]));
  const found = check();
  const { rewrites } = planFixes(engine, check, () => true);
  return { found, after: rewrites[0]?.after ?? main };
}

test("hundreds of fixes in one release are all applied", () => {
  const release = (value: string) => releaseWith(lines(300, (n) => `  ${block(`a${n}`, value)}`).trim());
  expect(fixAll(release("b,c")).after).toBe(release(String.raw`b\\,c`));
});

test("so are those that add a line to each entry", () => {
  const main = releaseWith(lines(120, (n) => block(`podLabels.a${n}`, "true")));
  expect(fixAll(main).after.match(/type += "string"/g)).toHaveLength(120);
});

test("a decomposed accent in a values file moves no finding, and costs no fix", () => {
  const comment = "# cafe\u0301\n";
  const main = releaseWith('values = [file("${path.module}/values.yaml")]');
  const { engine, root } = engineWith({ "main.tf": main, "values.yaml": `${comment}image:\n  tag: 1.10\n` });
  const check = () => checkNow(engine, select(engine, [root]));
  expect(check().map(({ at }) => textOf(at))).toEqual(["1.10"]);
  expect(planFixes(engine, check, () => true).rewrites[0]?.after).toBe(`${comment}image:\n  tag: "1.10"\n`);
});

test("no fix takes the last line end out of a heredoc", () => {
  const main = releaseWith('set {\n    name = <<-EOT\n    a\n    EOT\n    value = "b"\n  }');
  const { found } = fixAll(main);
  expect(found.map(({ rule, fixes }) => [rule, fixes])).toEqual([["set-name-invalid", []]]);
});

test("no fix refers to a resource by a name that Terraform refuses", () => {
  const withNamespace = (label: string) =>
    `resource "kubernetes_namespace" "${label}" {\n  metadata {\n    name = "shop"\n  }\n}\n${releaseWith('namespace = "shop"')}`;
  expect(fixAll(withNamespace("größe")).after).toContain("kubernetes_namespace.größe.");
  expect(fixAll(withNamespace("my shop")).found.map(({ rule }) => rule)).toEqual(["namespace-not-created"]);
});

test.skipIf(process.platform === "win32")(
  "a killed --fix leaves each file old or new, with its mode",
  async () => {
    const text = (value: string, n: number) =>
      `resource "helm_release" "a${n}" {\n  name  = "a${n}"\n  chart = "oci://example.com/a:1.0.0"\n  ${block("a", value)}\n}\n`;
    const names = Array.from({ length: 100 }, (_, n) => `a${n}.tf`);
    const root = folderWith({
      ...Object.fromEntries(names.map((name, n) => [name, text("b,c", n)])),
      ...requiring(2),
    });
    for (const name of names) fs.chmodSync(path.join(root, name), 0o640);

    const child = spawn(process.execPath, [CLI, "check", "--fix"], {
      cwd: root,
      env: environment(root),
      stdio: "ignore",
    });
    const watcher = fs.watch(root, (_, name) => name?.endsWith(".tf") && child.kill("SIGKILL"));
    await once(child, "exit");
    watcher.close();

    const states = names.map((name, n) =>
      [text("b,c", n), text(String.raw`b\\,c`, n)].indexOf(fs.readFileSync(path.join(root, name), "utf8")),
    );
    expect(states).toContain(1);
    expect(states).not.toContain(-1);
    expect(names.filter((name) => (fs.statSync(path.join(root, name)).mode & 0o777) !== 0o640)).toEqual([]);
    expect(fs.readdirSync(root).filter(isModuleFileName).sort()).toEqual([...names, "versions.tf"].sort());
  },
);
