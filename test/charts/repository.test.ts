import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { chartArchive, indexOf, repositoryOf } from "./support/archives.js";
import { serve, status, urlsSeenBy, type Route } from "./support/server.js";
import { openStore } from "./support/store.js";

test("lists versions newest first", async () => {
  const app = [
    { version: "1.9.0" },
    { version: "2.0.0-rc.1" },
    { version: "1.10.0", appVersion: "7", deprecated: true },
  ];
  const { url } = await serve({ "/stable/index.yaml": indexOf({ app, web: [] }) });
  const { versions } = openStore();
  expect(await versions({ repository: `${url}/stable/` })).toEqual({
    entries: [app[1], app[2], app[0]],
    newestStable: "1.10.0",
    complete: true,
    origin: "repository",
    otherCharts: ["web"],
  });
  expect(await versions({ repository: `${url}/stable`, chart: "ap" })).toMatchObject({
    entries: [],
    complete: true,
    otherCharts: ["app", "web"],
  });
});

test("picks the version as Helm does, with one download of each file", async () => {
  const server = await serve(repositoryOf("1.0.0", "1.1.0", "2.0.0-rc.1"));
  const { chart, versionOf, lookUpChart } = openStore();
  const repository = server.url;
  expect(await versionOf({ repository, version: "~1.0" })).toBe("1.0.0");
  expect(await versionOf({ repository, devel: true })).toBe("2.0.0-rc.1");
  expect(await chart({ repository })).toBe(await chart({ repository, version: "1.1.0" }));
  expect(await lookUpChart({ repository, version: "3.0.0" })).toMatchObject({ cause: "not-listed" });
  expect(await lookUpChart({ repository, version: "latest" })).toMatchObject({ cause: "malformed" });
  expect(urlsSeenBy(server)).toEqual([
    "/index.yaml",
    "/app-1.0.0.tgz",
    "/app-2.0.0-rc.1.tgz",
    "/app-1.1.0.tgz",
  ]);
});

test("keeps the repository's query, and undoes gzip for the index only", async () => {
  const encoded =
    (body: Uint8Array): Route =>
    (_, response) =>
      response.setHeader("content-encoding", "gzip").end(body);
  const server = await serve({
    "/r/index.yaml": encoded(gzipSync(indexOf({ app: [{ version: "1.0.0", urls: ["../app.tgz"] }] }))),
    "/app.tgz": encoded(chartArchive("app", "1.0.0")),
  });
  expect(await openStore().versionOf({ repository: `${server.url}/r?sig=1` })).toBe("1.0.0");
  expect(urlsSeenBy(server)).toEqual(["/r/index.yaml?sig=1", "/app.tgz?sig=1"]);
});

test("reports progress until the last download ends", async () => {
  const { url, host } = await serve(repositoryOf("1.0.0"));
  const { store, chart } = openStore();
  const reports: (readonly string[])[] = [];
  store.onProgress((downloads) => reports.push(downloads));
  await chart({ repository: url });
  expect(reports).toEqual([[`the index from ${host}`], [], [`app 1.0.0 from ${host}`], []]);
});

const cutShort: Route = (_, response) =>
  response.writeHead(200, { "content-length": 99 }).write("entries:\n", () => response.destroy());

test.each<[string, Route, RegExp]>([
  ["unauthorized", status(401), /wants credentials.*HTTP 401/],
  ["not-found", status(404), /HTTP 404/],
  ["rate-limited", status(429), /HTTP 429/],
  ["bad-reply", status(503), /HTTP 503/],
  ["bad-reply", status(302, { location: "/index.yaml" }), /redirects more than 10 times/],
  ["bad-reply", status(302, { location: "file:///index.yaml" }), /not at an HTTP address/],
  ["bad-reply", cutShort, /closed early/],
  ["broken-index", "<html>Sign in</html>", /cannot be read as a chart index/],
])("a failure is %s (%#), in a sentence without secrets", async (cause, route, message) => {
  const { host } = await serve({ "/index.yaml": route });
  const lookup = await openStore().lookUpVersions({ repository: `http://me:s3cret@${host}?token=s3cret` });
  expect(lookup).toEqual({ status: "unavailable", cause, message: expect.stringMatching(message) });
  expect(JSON.stringify(lookup)).not.toContain("s3cret");
});

test.each<[string, Route]>([
  ["before the headers", () => undefined],
  ["in the body", (_, response) => response.write("entries:\n")],
])("gives up on a reply that stalls %s", async (_, route) => {
  const { url, host } = await serve({ "/index.yaml": route });
  const { lookUpVersions } = openStore(undefined, { TFHELM_HTTP_TIMEOUT: "0.2" });
  expect(await lookUpVersions({ repository: url })).toMatchObject({
    cause: "timeout",
    message: `Could not get the index from ${host}: no reply for 0.2 s.`,
  });
});

test("tries again later, not on each lookup", async () => {
  const server = await serve({ "/index.yaml": status(429) });
  const { lookUpVersions, clock } = openStore();
  await lookUpVersions({ repository: server.url });
  Object.assign(server.routes, repositoryOf("1.0.0"));
  expect(await lookUpVersions({ repository: server.url })).toMatchObject({ cause: "rate-limited" });
  expect(server.requests).toHaveLength(1);
  clock.now += 30_000;
  expect(await lookUpVersions({ repository: server.url })).toMatchObject({ status: "ready" });
});

test("looks again sooner for a version that the list lacks", async () => {
  const server = await serve(repositoryOf("1.0.0"));
  const { versions, clock } = openStore();
  await versions({ repository: server.url });
  Object.assign(server.routes, repositoryOf("1.0.0", "1.1.0"));
  clock.now += 60_000;
  expect((await versions({ repository: server.url, version: "1.0.0" })).newestStable).toBe("1.0.0");
  expect((await versions({ repository: server.url, version: "1.1.0" })).newestStable).toBe("1.1.0");
});

test("makes no request of any kind without the network", async () => {
  const server = await serve(repositoryOf("1.0.0"));
  let connections = 0;
  server.node.on("connection", () => connections++);
  const { lookUpChart, lookUpVersions } = openStore();
  const lookups = await Promise.all([
    lookUpVersions({ repository: server.url, offline: true }),
    lookUpChart({ repository: server.url, offline: true }),
    lookUpChart({ chart: `${server.url}/app-1.0.0.tgz`, offline: true }),
    lookUpVersions({ repository: `oci://${server.host}`, offline: true }),
    lookUpChart({ repository: `oci://${server.host}`, version: "1.0.0", offline: true }),
    lookUpChart({ repository: "s3://bucket", mirrors: { "s3://bucket": server.url }, offline: true }),
  ]);
  expect(lookups).toEqual(Array(6).fill(expect.objectContaining({ cause: "offline" })));
  expect(connections).toBe(0);
});

test("dispose ends a download that would never finish", async () => {
  const { store, lookUpVersions } = openStore(undefined, { TFHELM_HTTP_TIMEOUT: "3600" });
  const { url } = await serve({ "/index.yaml": () => store.dispose() });
  expect(await lookUpVersions({ repository: url })).toMatchObject({
    message: expect.stringContaining("cancelled"),
  });
});

test("names a protocol that needs a plugin", async () => {
  expect(await openStore().lookUpChart({ repository: "s3://bucket" })).toMatchObject({
    cause: "unsupported",
  });
});
