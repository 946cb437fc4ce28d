import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith } from "../support/folder.js";
import { chartArchive, chartYaml } from "./support/archives.js";
import { openStore } from "./support/store.js";

const APP = { chart: "./app" };
const storeWith = (files: Record<string, string | Uint8Array>) =>
  openStore(folderWith({ "app/Chart.yaml": chartYaml("app", "1.10"), ...files }));

test("is pending at first, then announces the chart and keeps one object for it", async () => {
  const { store, request, chart, home } = storeWith({ "app/values.yaml": "\uFEFFa: 1" });
  const changed = vi.fn();
  store.onChange(changed);
  expect(store.chart(request(APP))).toEqual({ status: "pending" });
  const loaded = await chart(APP);
  expect(changed).toHaveBeenCalledTimes(1);
  expect(loaded.metadata).toMatchObject({ name: "app", version: "1.10", deprecated: false });
  expect(loaded.files.get("values.yaml")?.text()).toBe("a: 1");
  expect(await chart({ ...APP, version: "2.0.0" })).toBe(loaded);
  expect(await store.pathOfFile(loaded, "values.yaml")).toBe(path.join(home, "app/values.yaml"));
});

const LITTLE_ENDIAN = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each([
  ["little", LITTLE_ENDIAN],
  ["big", (text: string) => LITTLE_ENDIAN(text).swap16()],
])("reads %s-endian UTF-16 with a byte order mark, as Helm does", async (_, encode) => {
  const files = { "app/Chart.yaml": encode(chartYaml("app", "1.0.0")), "app/values.yaml": encode("a: é") };
  const loaded = await storeWith(files).chart(APP);
  expect(loaded.metadata.name).toBe("app");
  expect(loaded.files.get("values.yaml")?.text()).toBe("a: é");
});

test.each(["Chart.yaml", "values.yaml"])("names the encoding of a %s that Helm cannot read", async (name) => {
  const { lookUpChart } = storeWith({ [`app/${name}`]: Buffer.from("name: app", "utf16le") });
  expect(await lookUpChart(APP)).toMatchObject({
    cause: "broken-chart",
    message: expect.stringMatching(
      `${name} of .*: it is encoded as UTF-16 without a byte order mark`,
    ) as string,
  });
});

test("reads dependencies from requirements.yaml, and subcharts from folders and archives", async () => {
  const { chart } = storeWith({
    "app/requirements.yaml": `dependencies:
      - { name: db, alias: store, condition: "a.on,b.on", tags: [back], import-values: [data, { child: x, parent: y }] }`,
    "app/charts/db/Chart.yaml": chartYaml("db", "2.0.0"),
    "app/charts/web-3.0.0.tgz": chartArchive("web", "3.0.0", {
      "charts/lib/Chart.yaml": chartYaml("lib", "4.0.0"),
    }),
    "app/charts/_off/Chart.yaml": chartYaml("off", "1.0.0"),
  });
  const { metadata, subcharts, files } = await chart(APP);
  expect(metadata.dependencies).toEqual([
    {
      name: "db",
      alias: "store",
      condition: "a.on,b.on",
      tags: ["back"],
      importValues: [
        { child: "exports.data", parent: "." },
        { child: "x", parent: "y" },
      ],
    },
  ]);
  expect(subcharts.map((subchart) => subchart.metadata.name)).toEqual(["db", "web"]);
  expect(subcharts[1]?.subcharts[0]?.metadata.name).toBe("lib");
  expect([...files.keys()]).toEqual(["Chart.yaml", "requirements.yaml"]);
});

test("leaves out what .helmignore excludes", async () => {
  const names = [
    "a.bak",
    "deep/b.bak",
    "ci/x",
    "docs/ci",
    "top.md",
    "docs/top.md",
    "templates/.swp",
    "templates/a.yaml",
  ];
  const { chart } = storeWith({
    "app/.helmignore": "# Notes\n*.bak\r\nci/\n/top.md\n.helmignore\n",
    ...Object.fromEntries(names.map((name) => [`app/${name}`, ""])),
  });
  expect([...(await chart(APP)).files.keys()]).toEqual([
    "Chart.yaml",
    "docs/ci",
    "docs/top.md",
    "templates/a.yaml",
  ]);
});

test("follows symlinks, but not in circles or to nowhere", async () => {
  const { chart, home } = storeWith({ "shared/a.yaml": "" });
  fs.symlinkSync("../shared", path.join(home, "app/templates"));
  fs.symlinkSync(".", path.join(home, "app/loop"));
  fs.symlinkSync("gone", path.join(home, "app/dangling"));
  expect([...(await chart(APP)).files.keys()]).toEqual(["Chart.yaml", "templates/a.yaml"]);
});

test("reloads after a change inside the chart, and only then", async () => {
  const { store, chart, home } = storeWith({ "app/values.yaml": "a: 1" });
  const before = await chart(APP);
  store.invalidate(path.join(home, "app"));
  expect(await chart(APP)).toBe(before);
  fs.writeFileSync(path.join(home, "app/values.yaml"), "a: 22");
  store.invalidate(path.join(home, "application/values.yaml"));
  expect(await chart(APP)).toBe(before);
  store.invalidate(path.join(home, "app/values.yaml"));
  const after = await chart(APP);
  expect(after).not.toBe(before);
  expect(after.files.get("values.yaml")?.text()).toBe("a: 22");
});

test("gives real paths for what lies in an archive", async () => {
  const archive = chartArchive("web", "3.0.0", { "charts/lib/Chart.yaml": chartYaml("lib", "4.0.0") });
  const { store, chart } = storeWith({ "web.tgz": archive });
  const web = await chart({ chart: "./web.tgz" });
  expect(fs.readFileSync(await store.pathOfFile(web, "values.yaml"), "utf8")).toBe("from: 3.0.0\n");
  expect(fs.readFileSync(await store.pathOfChart(web))).toEqual(archive);
  const folders = await Promise.all(web.subcharts.map((lib) => store.pathOfChart(lib)));
  expect(folders.map((folder) => fs.readdirSync(folder))).toEqual([["Chart.yaml"]]);
  await expect(store.pathOfFile(web, "../x")).rejects.toThrow("has no file");
});

test.each([
  ["./gone", "not-found"],
  ["./plain", "not-a-chart"],
  ["./invalid", "broken-chart"],
  ["./nameless", "broken-chart"],
  ["./plain/notes.txt", "broken-archive"],
])("%s is unavailable: %s", async (chart, cause) => {
  const { lookUpChart } = storeWith({
    "plain/notes.txt": "hello",
    "invalid/Chart.yaml": "a: [",
    "nameless/Chart.yaml": "",
  });
  expect(await lookUpChart({ chart })).toMatchObject({ cause });
});
