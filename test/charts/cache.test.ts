import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { chartArchive, repositoryOf } from "./support/archives.js";
import { serve, status, urlsSeenBy } from "./support/server.js";
import { openStore } from "./support/store.js";

const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(file).isFile());

async function fillCache() {
  const server = await serve(repositoryOf("1.0.0", "1.1.0"));
  const { chart, home, cacheFolder } = openStore();
  await chart({ repository: server.url, version: "1.0.0" });
  server.requests.length = 0;
  return { server, repository: server.url, home, cacheFolder };
}

test("another process asks for the index again, but not for the archive", async () => {
  const { server, repository, home } = await fillCache();
  expect(await openStore(home).versionOf({ repository, version: "1.0.0" })).toBe("1.0.0");
  expect(urlsSeenBy(server)).toEqual(["/index.yaml"]);
});

test.each([
  ["etag", "if-none-match", '"one"'],
  ["last-modified", "if-modified-since", "Mon, 01 Jan 2024 00:00:00 GMT"],
])("revalidates the index by %s", async (header, condition, value) => {
  const server = await serve({
    "/index.yaml": status(200, { [header]: value }, String(repositoryOf("1.0.0")["/index.yaml"])),
  });
  const home = folderWith();
  await openStore(home).versions({ repository: server.url });
  server.routes["/index.yaml"] = status(304);
  expect(await openStore(home).versions({ repository: server.url })).toMatchObject({
    newestStable: "1.0.0",
    complete: true,
  });
  expect(server.requests.map(({ headers }) => headers[condition])).toEqual([undefined, value]);
});

test("offline, gives the cached list as partial, and the newest version at hand", async () => {
  const { server, repository, home } = await fillCache();
  const { versions, versionOf, lookUpChart } = openStore(home);
  expect(await versions({ repository, offline: true })).toMatchObject({
    newestStable: "1.1.0",
    complete: false,
    origin: "cache",
  });
  expect(await versionOf({ repository, offline: true })).toBe("1.0.0");
  expect(await lookUpChart({ repository, version: "1.1.0", offline: true })).toMatchObject({
    cause: "offline",
  });
  expect(server.requests).toEqual([]);
});

test("the cache stands in for a failing repository, but not for one that is gone", async () => {
  const { server, repository, home } = await fillCache();
  for (const route of ["<html>", status(503)]) {
    server.routes["/index.yaml"] = route;
    expect(await openStore(home).versions({ repository })).toMatchObject({
      complete: false,
      origin: "cache",
    });
  }
  server.routes["/index.yaml"] = status(404);
  expect(await openStore(home).lookUpVersions({ repository })).toMatchObject({ cause: "not-found" });
});

test("an archive URL is fetched anew when online, and remembered for offline", async () => {
  const server = await serve({ "/app.tgz": chartArchive("app", "1.0.0") });
  const [home, chart] = [folderWith(), `${server.url}/app.tgz`];
  await openStore(home).chart({ chart });
  server.routes["/app.tgz"] = chartArchive("app", "2.0.0");
  expect(await openStore(home).versionOf({ chart, offline: true })).toBe("1.0.0");
  expect(await openStore(home).versionOf({ chart })).toBe("2.0.0");
});

test.each(["blobs", "records"])("half-written %s are not trusted, and are rebuilt", async (section) => {
  const { repository, home, cacheFolder } = await fillCache();
  for (const file of filesIn(path.join(cacheFolder, section))) fs.truncateSync(file, 40);
  const release = { repository, version: "1.0.0" };
  expect(await openStore(home).lookUpChart({ ...release, offline: true })).toMatchObject({
    cause: "offline",
  });
  expect(await openStore(home).versionOf(release)).toBe("1.0.0");
  expect(await openStore(home).versionOf({ ...release, offline: true })).toBe("1.0.0");
});

test("works on when the cache cannot be written", async () => {
  const { url } = await serve(repositoryOf("1.0.0"));
  const home = folderWith({ "not-a-folder": "" });
  const { versionOf, log } = openStore(home, { TFHELM_CACHE_DIR: path.join(home, "not-a-folder") });
  expect(await versionOf({ repository: url })).toBe("1.0.0");
  expect(log[0]).toMatch(/^The chart cache in .*not-a-folder.* cannot be written: /);
});

test("stays under its cap by dropping the oldest files", async () => {
  const server = await serve();
  const { chart, home, cacheFolder } = openStore(undefined, { TFHELM_CACHE_MAX_MB: "1" });
  for (const n of [1, 2, 3, 4, 5]) {
    server.routes[`/${n}.tgz`] = chartArchive("app", `${n}.0.0`, { padding: randomBytes(300_000) });
    await chart({ chart: `${server.url}/${n}.tgz` });
  }
  expect(filesIn(cacheFolder).reduce((sum, file) => sum + fs.statSync(file).size, 0)).toBeLessThan(2 ** 20);
  const { lookUpChart } = openStore(home);
  expect(await lookUpChart({ chart: `${server.url}/1.tgz`, offline: true })).toMatchObject({
    cause: "offline",
  });
  expect(await lookUpChart({ chart: `${server.url}/5.tgz`, offline: true })).toMatchObject({
    status: "ready",
  });
});

test("offline, uses Helm's cached index and the archives that match it", async () => {
  const repository = "https://charts.example.com";
  const { versions, versionOf, lookUpChart } = openStore(
    folderWith({
      ".config/helm/repositories.yaml": `repositories: [{ name: corp, url: "${repository}/" }]`,
      ".cache/helm/repository/corp-index.yaml": String(repositoryOf("1.0.0", "1.1.0")["/index.yaml"]),
      ".cache/helm/repository/app-1.0.0.tgz": chartArchive("app", "1.0.0"),
      ".cache/helm/repository/app-1.1.0.tgz": chartArchive("app", "1.1.0", { "from-another-repository": "" }),
    }),
  );
  expect(await versions({ repository, offline: true })).toMatchObject({
    newestStable: "1.1.0",
    complete: false,
    origin: "helm-cache",
  });
  expect(await versionOf({ chart: "corp/app", version: "1.0.0", offline: true })).toBe("1.0.0");
  expect(await lookUpChart({ repository, version: "1.1.0", offline: true })).toMatchObject({
    cause: "offline",
  });
});
