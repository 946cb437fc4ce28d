import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { pickVersion } from "../../server/src/charts/version.js";
import { chartYaml, repositoryOf } from "../charts/support/archives.js";
import { BASIC, guarded, LOGIN, serve } from "../charts/support/server.js";
import { openStore } from "../charts/support/store.js";
import { folderWith } from "../support/folder.js";
import { helm } from "./registry-support.js";

/** Packages the chart that `helm create` makes, and gives the files of the repository by their URL paths. */
async function buildRepository(home: string, ...indexFlags: string[]): Promise<[string, Buffer][]> {
  fs.mkdirSync(path.join(home, "source"));
  await helm(home, "create", "source/app");
  for (const version of ["1.0.0", "1.1.0", "2.0.0-rc.1"]) {
    await helm(
      home,
      "package",
      "source/app",
      "--version",
      version,
      "--app-version",
      "1.20",
      "--destination",
      "site",
    );
  }
  await helm(home, "repo", "index", "site", ...indexFlags);
  const site = path.join(home, "site");
  return fs.readdirSync(site).map((name) => [`/${name}`, fs.readFileSync(path.join(site, name))]);
}

test.each([[[]], [["--json"]]])("reads a repository made by helm repo index %j", async (flags) => {
  const home = folderWith();
  const repository = (await serve(Object.fromEntries(await buildRepository(home, ...flags)))).url;
  const { store, versions, chart } = openStore();
  const entries = ["2.0.0-rc.1", "1.1.0", "1.0.0"].map((version) => ({ version, appVersion: "1.20" }));
  expect(await versions({ repository })).toMatchObject({ entries, newestStable: "1.1.0", complete: true });

  const loaded = await chart({ repository, version: "1.0.0" });
  expect(loaded.files.get("values.yaml")?.text()).toBe(
    fs.readFileSync(path.join(home, "source/app/values.yaml"), "utf8"),
  );
  expect(await helm(home, "template", "demo", await store.pathOfChart(loaded))).toContain(
    "helm.sh/chart: app-1.0.0",
  );

  const mirrored = { repository, offline: true, mirrors: { [repository]: path.join(home, "site") } };
  expect(await openStore().versions(mirrored)).toMatchObject({ entries, complete: true });
  expect(await openStore().versionOf(mirrored)).toBe("1.1.0");
});

test("uses the alias, the password and the cache that helm repo add leaves", async () => {
  const home = folderWith();
  const routes = (await buildRepository(home)).map(([name, body]) => [name, guarded(BASIC, body)]);
  const repository = (await serve(Object.fromEntries(routes))).url;
  expect(await openStore().lookUpChart({ repository })).toMatchObject({ cause: "unauthorized" });
  await helm(
    home,
    "repo",
    "add",
    "corp",
    repository,
    "--username",
    LOGIN.username,
    "--password",
    LOGIN.password,
  );

  const { versions, versionOf } = openStore(home);
  expect(await versions({ repository, offline: true })).toMatchObject({
    newestStable: "1.1.0",
    origin: "helm-cache",
  });
  expect(await versionOf({ chart: "corp/app" })).toBe("1.1.0");
});

test("picks the version that helm picks", async () => {
  const versions = [
    "0.0.3",
    "0.0.4",
    "0.2.3",
    "0.3.0",
    "1.2.0",
    "1.2.9",
    "v1.3.0",
    "1.10.0",
    "2.0.0",
    "3.0.0-rc.1",
  ];
  const [home, { url }] = [folderWith(), await serve(repositoryOf(...versions))];
  await helm(home, "repo", "add", "corp", url);
  const bounds = ["0.0.3", "0.2", "1", "1.2.x", "1.3.0", "*"];
  const constraints = ["", "~", "^", "<", "<=", ">", "!="].flatMap((operator) =>
    bounds.map((bound) => operator + bound),
  );
  const entries = versions.map((version) => ({ version }));
  for (const constraint of [
    ...constraints,
    "~> 1.2",
    ">=1, <1.3",
    "0.2 - 1.2",
    "<1 || 1.2",
    ">0.0.0-0",
    "latest",
  ]) {
    const shown = await helm(home, "show", "chart", "corp/app", "--version", constraint).catch(() => "");
    expect
      .soft(pickVersion(entries, constraint)?.version, constraint)
      .toBe(/^version: (.*)$/m.exec(shown)?.[1]);
  }
});

test.each(["*.bak\nci/\n/top.md", "docs/*.md\n[a-b].ba?\n(x)", "!*.yaml", "./top.md\n{a,b}.bak\ndeep/"])(
  "loads the files that helm package keeps with the .helmignore %j",
  async (helmignore) => {
    const names = [
      "a.bak",
      "(x)",
      "x",
      "top.md",
      "ci/x",
      "docs/ci",
      "docs/top.md",
      "docs/deep/b.bak",
      "templates/.swp",
    ];
    const home = folderWith({
      "app/Chart.yaml": chartYaml("app", "1.0.0"),
      "app/.helmignore": helmignore,
      // Longer than a plain tar header can hold.
      [`app/templates/${"long-".repeat(30)}.yaml`]: "",
      ...Object.fromEntries(names.map((name) => [`app/${name}`, ""])),
    });
    await helm(home, "package", "app");
    const namesIn = async (chart: string) =>
      [...(await openStore(home).chart({ chart })).files.keys()].sort();
    expect(await namesIn("./app")).toEqual(await namesIn("./app-1.0.0.tgz"));
  },
);
