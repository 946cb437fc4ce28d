import { expect, test, vi } from "vitest";
import { render } from "../../server/src/features/render/render.js";
import { releasesUnder } from "../../server/src/features/values/releases.js";
import type { ProgramResult } from "../../server/src/host/host.js";
import { textOf } from "../../server/src/text/source.js";
import { engineWith } from "../support/engine.js";

const SUCCESS: ProgramResult = { status: "exited", code: 0, stdout: "kind: A\n", stderr: "" };
const failure = (stderr: string): ProgramResult => ({ status: "exited", code: 1, stdout: "", stderr });

/** Renders with a stand-in for helm. The real one is in test/lab. */
async function rendering(body: string, result = SUCCESS, { showSensitive = false, trusted = true } = {}) {
  const variables = 'variable "ip" {}\nvariable "hosts" {\n  type = list(string)\n}\n';
  const main = `${variables}resource "helm_release" "a" {\n  name = "--a"\n  chart = "./chart"\n  ${body}\n}\n`;
  const files = { "main.tf": main, "chart/Chart.yaml": "name: app\nversion: 1.0.0\n" };
  const { engine, root } = engineWith(files, { offline: false, trusted });
  const run = vi.spyOn(engine.host, "run").mockResolvedValue(result);
  const [outcome] = await Promise.all(
    releasesUnder(engine, root).map((each) => render(engine, each, showSensitive)),
  );
  const [, args, input] = run.mock.calls[0] ?? ["helm", [], ""];
  return { outcome, args, input };
}

test("marks unknown values, and leaves out unknown lists", async () => {
  const { outcome, input } = await rendering(
    'values = [yamlencode({ url = "http://${var.ip}/", hosts = var.hosts })]',
  );
  expect(JSON.parse(input)).toEqual({ url: "http://UNKNOWN-var.ip/" });
  expect(outcome).toEqual({
    status: "rendered",
    yaml: expect.stringMatching(/UNKNOWN-… stands for url\.\n# Left out.*hosts\.\nkind: A/),
  });
});

test("keeps the integers of set, and a name from passing for a flag", async () => {
  const { args } = await rendering('set = [{ name = "a\\\\.b[0]", value = "12345678" }]');
  expect(args).toContain("--set=a\\.b[0]=12345678");
  expect(args.slice(-3, -1)).toEqual(["--", "--a"]);
});

test("gives Helm a secret only when asked, and never on the command line", async () => {
  const secret = 'set_sensitive = [{ name = "pin", value = "4821" }]';
  expect((await rendering(secret)).input).toBe('{"pin":"SENSITIVE"}');
  const shown = await rendering(secret, SUCCESS, { showSensitive: true });
  expect(shown.input).toBe('{"pin":4821}');
  expect(shown.args.filter((argument) => argument.includes("=4821"))).toEqual([]);
});

test("keeps a sensitive namespace out of the manifests unless asked", async () => {
  const namespace = 'namespace = sensitive("tenant-42")';
  expect((await rendering(namespace)).args).toContain("--namespace=sensitive");
  expect((await rendering(namespace, SUCCESS, { showSensitive: true })).args).toContain(
    "--namespace=tenant-42",
  );
});

test("says when the release is switched off", async () => {
  expect((await rendering("count = 0")).outcome).toMatchObject({
    yaml: expect.stringContaining("\n# Switched off by count or for_each, and shown as if on.\n"),
  });
});

test.each([
  'Error: template: app/templates/a.yaml:3:9: executing "app/templates/a.yaml" at <.Values.db.image.tag>: can\'t evaluate field tag',
  'Error: template: app/charts/db/templates/a.yaml:3:9: executing "x" at <.Values.image.tag>: can\'t evaluate field tag',
  "Error: values don't meet the specifications of the schema(s):\napp:\n- at '/db/image': got string, want object",
  "Error: execution error at (app/templates/a.yaml:1:3): db.image must be a map",
])("reports %j on the value", async (stderr) => {
  const { outcome } = await rendering('set = [{ name = "db.image", value = "nginx" }]', failure(stderr));
  expect(outcome?.status === "failed" && [outcome.message.split(":")[0], textOf(outcome.at)]).toEqual([
    "The chart fails on db.image",
    "nginx",
  ]);
});

test("blames no value that the error does not name", async () => {
  const { outcome } = await rendering(
    'set = [{ name = "db.image", value = "a" }]',
    failure("at <.Values.db.host.name>: nil pointer"),
  );
  expect(outcome).toMatchObject({ message: expect.stringMatching(/^The chart fails to render/) });
});

test("says how to get helm, and does not run it without trust", async () => {
  await expect(rendering("", { status: "missing" })).rejects.toThrow(/not on PATH.*helm\.sh/);
  await expect(rendering("", SUCCESS, { trusted: false })).rejects.toThrow(/untrusted/);
});
