import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import type { UpgradeChoices } from "../../server/src/lsp/protocol/upgrade.js";
import { serve } from "../charts/support/server.js";
import { tfhelm } from "../cli/run.js";
import { serverWith } from "../lsp/client.js";
import { folderWith } from "../support/folder.js";
import { chart, reading } from "../upgrade/support.js";
import { CANARY } from "./secret-variants.js";

const MASK = "(sensitive value)";

const variables = (values: Record<string, string>) =>
  Object.entries(values)
    .map(([name, value]) => `variable "${name}" {\n  sensitive = true\n  default = "${value}"\n}\n`)
    .join("");

const MAIN = `resource "helm_release" "mirrored" {
  name       = var.name
  repository = var.mirrored
  chart      = var.chart
  version    = var.pinned
  set        = [{ name = "prot", value = var.name }]
  values     = [yamlencode(merge({ image = { (var.key) = 1 } }, { image = { tag = "v2" } }))]
}
resource "helm_release" "remote" {
  name       = "remote"
  repository = var.remote
  chart      = var.chart
}
`;

const filesWith = (remote: string) => ({
  "main.tf": MAIN,
  "variables.tf": variables({
    name: "Shop_zq",
    mirrored: "https://zq.example.com/zq",
    remote,
    chart: "shopzq",
    pinned: "1.0.0-zq",
    key: "pullzq",
  }),
  ".tfhelm.yaml": "mirrors:\n  https://zq.example.com/zq: ./mirror\n",
  ...chart("shopzq", "1.0.0-zq", "port: 1\nimage: {}\n", reading("port", "image")),
  ...chart("shopzq", "2.0.0", "port: 2\n", reading("port")),
});

test.each([
  "check",
  "check --format json",
  "check --format sarif",
  "check --format github",
  "values",
  "values --format json",
  "upgrade",
  "upgrade --format json",
  "upgrade --chart shopzq",
])("%s masks sensitive names, repositories, charts, versions and keys", (command) => {
  const { stdout, stderr } = tfhelm(folderWith(filesWith("https://zqhost/charts")), command.split(" "));
  expect(stdout).toContain(MASK);
  expect(stdout + stderr).not.toContain(CANARY);
});

test("a baseline holds none of them", () => {
  const root = folderWith(filesWith("https://zqhost/charts"));
  tfhelm(root, ["check", "--write-baseline", "baseline.json"]);
  const baseline = fs.readFileSync(path.join(root, "baseline.json"), "utf8");
  expect(baseline).toContain("values-merge-shallow");
  expect(baseline).not.toContain(CANARY);
});

test("the server sends none of them, in answers, status, progress or logs", async () => {
  const repository = await serve({});
  const client = await serverWith(filesWith(repository.url), () => ({
    capabilities: {
      window: { workDoneProgress: true },
      experimental: { tfhelmStatus: true, tfhelmValuesPreview: true },
    },
  }));
  let sent = "";
  client.child.stdout.on("data", (chunk) => (sent += String(chunk)));
  client.rpc.onRequest("window/workDoneProgress/create", () => null);
  await client.open("main.tf");
  await vi.waitFor(() => expect(sent).toContain("The checks that need no chart go on."), { timeout: 20_000 });

  const uri = client.uriOf("main.tf");
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  for (const [reference] of MAIN.matchAll(/var\.\w+/g)) await client.hover("main.tf", reference);
  for (const method of ["codeLens", "inlayHint", "codeAction"]) {
    await client.rpc.sendRequest(`textDocument/${method}`, {
      textDocument: { uri },
      range,
      context: { diagnostics: [] },
    });
  }
  await client.rpc.sendRequest("tfhelm/valuesPreview", { folder: client.uriOf(""), name: "mirrored" });
  const place = { uri, position: range.start };
  const choices: UpgradeChoices = await client.rpc.sendRequest("tfhelm/upgradeChoices", place);
  expect(choices).toMatchObject({ charts: [{ chart: MASK, current: MASK }] });
  expect(
    await client.rpc.sendRequest("tfhelm/upgradePreview", { ...place, chart: MASK, version: "2.0.0" }),
  ).toMatchObject({ edits: expect.arrayContaining([expect.objectContaining({ newText: "2.0.0" })]) });

  expect(sent).toContain("Getting chart data");
  expect(sent).toContain(`Checked against ${MASK}`);
  const shown = (sent + client.log).replaceAll(/file:[^"]*|tfhelm-test-\w+/g, "");
  expect(shown).not.toContain(CANARY);
  expect(shown).not.toContain(new URL(repository.url).host);
});
