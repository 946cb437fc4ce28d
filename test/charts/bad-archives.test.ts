import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { chartArchive, chartYaml, repositoryOf, tarOf } from "./support/archives.js";
import { serve } from "./support/server.js";
import { openStore } from "./support/store.js";

const METADATA = { "app/Chart.yaml": chartYaml("app", "1.0.0") };
const withFile = (name: string) => gzipSync(tarOf({ ...METADATA, [name]: "x" }));

async function download(archive: Uint8Array) {
  const server = await serve({ "/app.tgz": archive });
  const { lookUpChart, home } = openStore();
  return { lookup: await lookUpChart({ chart: `${server.url}/app.tgz` }), written: fs.readdirSync(home) };
}

test.each([
  ["a truncated archive", chartArchive("app", "1.0.0").subarray(0, 90), /cut short/],
  ["an error page", Buffer.from("<html>"), /not a gzip file/],
  ["gzip that holds no tar", gzipSync("x".repeat(2000)), /not a whole tar/],
  [
    "a truncated tar",
    gzipSync(tarOf({ ...METADATA, "app/a": "x".repeat(5000) }).subarray(0, 2048)),
    /not a whole tar/,
  ],
  ["two layers of gzip", gzipSync(chartArchive("app", "1.0.0")), /not a whole tar/],
  ["a path that climbs out", withFile("app/../../escaped"), /outside the chart/],
  ["a path that climbs out with backslashes", withFile("app/a\\..\\..\\escaped"), /outside the chart/],
  ["an absolute path", withFile("app//escaped"), /outside the chart/],
  ["a drive", withFile("app/c:/escaped"), /outside the chart/],
])("refuses %s and writes nothing", async (_, archive, message) => {
  expect(await download(archive)).toEqual({
    lookup: { status: "unavailable", cause: "broken-archive", message: expect.stringMatching(message) },
    written: [],
  });
});

test("refuses an archive that expands past the limit", async () => {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20));
  const { lookup } = await download(
    Buffer.concat([chartArchive("app", "1.0.0"), ...Array(101).fill(megabyte)]),
  );
  expect(lookup).toMatchObject({ cause: "too-large", message: expect.stringContaining("more than 100 MiB") });
});

test("refuses an archive with too many files", async () => {
  const entry = tarOf({ "app/a": "" }).subarray(0, 512);
  const { lookup } = await download(gzipSync(Buffer.concat(Array(50_001).fill(entry))));
  expect(lookup).toMatchObject({ cause: "too-large", message: expect.stringContaining("50000 files") });
});

test("counts nested archives against the same limit", async () => {
  const inner = Buffer.concat([
    chartArchive("sub", "1.0.0"),
    ...Array(60).fill(gzipSync(Buffer.alloc(2 ** 20))),
  ]);
  const { lookup } = await download(
    chartArchive("app", "1.0.0", { "charts/a.tgz": inner, "charts/b.tgz": inner }),
  );
  expect(lookup).toMatchObject({ cause: "too-large" });
});

test("leaves out links", async () => {
  const { lookup } = await download(gzipSync(tarOf(METADATA, { "app/values.yaml": "../../elsewhere" })));
  expect(lookup.status === "ready" && [...lookup.value.files.keys()]).toEqual(["Chart.yaml"]);
});

test("refuses an archive that does not match the index's digest", async () => {
  const server = await serve({ ...repositoryOf("1.0.0"), "/app-1.0.0.tgz": chartArchive("app", "6.6.6") });
  expect(await openStore().lookUpChart({ repository: server.url })).toMatchObject({
    cause: "digest-mismatch",
    message: "The content of app 1.0.0 does not match its digest.",
  });
});
