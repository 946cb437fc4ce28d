import { expect, test } from "vitest";
import { chart, reading, release, tree } from "./support.js";

const values = (object: string) => `  values     = [yamlencode(${object})]\n`;
const reportOf = (files: Record<string, string>) => tree(files).upgrade("--chart", "app");

test("lists each chart with its versions, the newest and what the upgrade changes", () => {
  const { status, stdout } = tree({
    "a/main.tf": release('"1.0.0"', values("{ replicaCount = 3 }")),
    "b/main.tf": release('"2.0.0"') + release('"~1.0"', "", "db"),
    "c/main.tf": release('"1.0.0"', "", "redis").replace(
      "charts.example.com",
      "kubernetes-charts.storage.googleapis.com",
    ),
  }).upgrade();
  expect(status).toBe(0);
  expect(stdout).toContain(`app at https://charts.example.com
  Newest: 2.0.0. The mirror may lack some versions.
  1.0.0  1 release. Upgrading: 1 key no longer read, 1 changed default
  2.0.0  1 release, up to date
`);
  expect(stdout).toContain("  ~1.0 (1.0.0)  1 release, up to date\n");
  expect(stdout).toMatch(/redis at .*\n {2}Newest: unknown.*\n {2}Retired: .*served no charts/);
});

test("lists as JSON, without the login in a repository's URL", () => {
  const main = release('"1.0.0"') + release('"1.0.0"', "", "db").replace("//", "//me:hunter2@");
  const { stdout } = tree({ "main.tf": main }).upgrade("--format", "json");
  expect(stdout).not.toContain("hunter2");
  expect(JSON.parse(stdout)).toMatchObject({
    charts: [
      {
        chart: "app",
        newest: "2.0.0",
        versions: [
          { version: "1.0.0", behind: true, releases: [{ address: "helm_release.app", findings: [] }] },
        ],
      },
      { chart: "db" },
    ],
  });
});

test("reports a key that stops working, but not one that never worked, and writes nothing", () => {
  const main = release('"1.0.0"', values("{ replicaCount = 3, nonsense = 1 }"));
  const { upgrade, read } = tree({ "main.tf": main });
  expect(upgrade("--chart", "app")).toMatchObject({
    status: 1,
    stdout: `helm_release.app (main.tf:1)
  app 1.0.0 → 2.0.0
  Keys that are no longer read:
    main.tf:6: "replicaCount" has no effect: app 2.0.0 never reads it. It reads "replicas".
  Defaults that change:
    port: 80 → 8080
    (1 added; tfhelm upgrade --format json lists all)
`,
  });
  expect(read("main.tf")).toBe(main);
});

test("reports newly required values and schema violations, each once", () => {
  const required = (key: string) => `${key}: {{ required "Needed" .Values.${key} }}\n`;
  const { stdout } = tree({
    "main.tf": release('"1.0.0"', values('{ port = "http", old = 1 }')),
    ...chart("app", "1.0.0", "", reading("port", "old") + required("zone")),
    ...chart("app", "2.0.0", "", reading("port") + required("zone") + required("cluster")),
    "mirror/app-2.0.0/values.schema.json": JSON.stringify({
      additionalProperties: false,
      properties: { port: { type: "integer" }, zone: {}, cluster: {} },
    }),
  }).upgrade("--chart", "app", "--format", "json");
  const finding = (kind: string, text: string) => ({
    kind,
    message: expect.stringContaining(text) as unknown,
  });
  expect(JSON.parse(stdout)).toMatchObject({
    releases: [
      {
        from: "1.0.0",
        to: "2.0.0",
        findings: [finding("required", '"cluster"'), finding("schema", '"port"'), finding("schema", '"old"')],
      },
    ],
  });
});

test("leaves out defaults that are overridden, switched off or only spelled otherwise", () => {
  const defaults = (n: number, empty: string) =>
    `a: ${n}\nb: ${n}\nidle: {enabled: false, c: ${n}}\nused: {enabled: false, c: ${n}}\ne: ${empty}\n`;
  const template = reading("a", "b", "used.enabled", "used.c");
  const { status, stdout } = reportOf({
    "main.tf": release('"1.0.0"', values("{ a = 5, used = { enabled = true } }")),
    ...chart("app", "1.0.0", defaults(1, "{}"), template),
    ...chart("app", "2.0.0", defaults(2, "[]"), template),
  });
  expect(status).toBe(0);
  expect(stdout.split("Defaults that change:\n")[1]).toBe("    b: 1 → 2\n    used.c: 1 → 2\n");
});

test("caps the defaults, and shows a long one where it differs", () => {
  const defaults = (n: number) =>
    `long: ${"x".repeat(90)}${n}\n${Array.from({ length: 30 }, (_, key) => `k${key}: ${n}\n`).join("")}`;
  const { stdout } = reportOf({
    "main.tf": release('"1.0.0"'),
    ...chart("app", "1.0.0", defaults(1), ""),
    ...chart("app", "2.0.0", defaults(2), ""),
  });
  expect(stdout).toContain(`long: …${"x".repeat(15)}1" → …${"x".repeat(15)}2"\n`);
  expect(stdout).toContain("k18: 1 → 2\n    (11 more changed;");
});

test("names keys on which the new templates and values.yaml disagree", () => {
  const { status, stdout } = reportOf({
    "main.tf": release('"1.0.0"', values("{ a = 2, b = 2, labels = { c = 2 } }")),
    ...chart(
      "app",
      "1.0.0",
      "a: 1\nb: 1\nlabels: {c: 1}\n",
      `${reading("a", "b")}{{ toYaml .Values.labels }}`,
    ),
    ...chart("app", "2.0.0", "b: 1\nlabels: {}\n", `${reading("a")}{{ toYaml .Values.labels }}`),
  });
  expect(status).toBe(0);
  expect(stdout.match(/main\.tf:6: \w+ is \w+/g)).toEqual(["main.tf:6: a is gone", "main.tf:6: b is still"]);
});

test("follows a key that was renamed twice", () => {
  const { stdout } = tree({
    "main.tf": release('"26.0.0"', values('{ ports = { web = { redirectTo = "a" } } }'), "traefik").replace(
      "charts.example.com",
      "traefik.github.io/charts",
    ),
    ...chart("traefik", "26.0.0", "", reading("ports.web.redirectTo")),
    ...chart("traefik", "41.0.0", "", reading("ports.web.http.redirections.entryPoint")),
  }).upgrade("--chart", "traefik");
  expect(stdout).toContain('It reads "ports.web.http.redirections.entryPoint"');
  expect(stdout).toContain("ports.web.redirectTo → ports.web.http.redirections.entryPoint\n");
});

test("says so when today's chart is not at hand", () => {
  const { stdout } = reportOf({ "main.tf": release('"0.5.0"', values("{ nonsense = 1 }")) });
  expect(stdout).toMatch(/some findings may not be new[^]*"nonsense" has no effect/);
  expect(stdout).not.toContain("Defaults that change");
});

test("gives environments with the same report one section", () => {
  const { stdout } = reportOf({ "main.tf": release('"1.0.0"'), "env/dev.tfvars": "", "env/prod.tfvars": "" });
  expect(stdout).toMatch(/^helm_release\.app \(main\.tf:1\) in dev, prod\n/);
});

test("warns of a file that does not parse", () => {
  const { stderr } = tree({ "main.tf": release('"1.0.0"'), "broken.tf": "resource {{" }).upgrade();
  expect(stderr).toContain("Releases may be missing: broken.tf");
});

test.each([
  [["--to", "2.0.0"], "--to needs --chart NAME."],
  [["--chart", "apq"], 'Did you mean "app"?'],
  [["--chart", "app", "--to", "~2"], '"~2" is not a version.'],
  [["--chart", "app", "--to", "3.0.0"], 'No version 3.0.0 of "app" is known'],
])("refuses %j", (args, message) => {
  const { upgrade, read } = tree({ "main.tf": release('"1.0.0"') });
  expect(upgrade(...args)).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message) as unknown,
  });
  expect(read("main.tf")).toBe(release('"1.0.0"'));
});
