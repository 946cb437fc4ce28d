import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { chartArchive, indexOf, sha256 } from "./support/archives.js";
import {
  authorizationsSeenBy,
  BASIC,
  guarded,
  LOGIN,
  serve,
  status,
  urlsSeenBy,
  type Route,
} from "./support/server.js";
import { openStore } from "./support/store.js";

const TAGS = "/v2/team/app/tags/list";
const archiveOf = (tag: string) => chartArchive("app", tag.replace("_", "+"));
const blobOf = (tag: string) => `/v2/team/app/blobs/sha256:${sha256(archiveOf(tag))}`;
const manifestOf = (tag: string, mediaType = "application/vnd.cncf.helm.chart.content.v1.tar+gzip") =>
  JSON.stringify({ layers: [{ mediaType, digest: `sha256:${sha256(archiveOf(tag))}` }] });

/** A registry that wants a token for everything, as public ones do. */
async function serveRegistry(tags: string[], realm = "/token") {
  const challenge = `Bearer realm="${realm}",service="test",scope="repository:team/app:pull"`;
  const withToken = (body: string | Uint8Array) => guarded("Bearer good", body, challenge);
  const routes: Record<string, Route> = {
    "/token": '{"token": "good"}',
    [TAGS]: withToken(JSON.stringify({ tags })),
  };
  for (const tag of tags) {
    routes[`/v2/team/app/manifests/${tag}`] = withToken(manifestOf(tag));
    routes[blobOf(tag)] = withToken(archiveOf(tag));
  }
  const server = await serve(routes);
  return { server, repository: `oci://${server.host}/team` };
}

test("gets a token and pulls a version without listing tags", async () => {
  const { server, repository } = await serveRegistry(["1.0.0_b1"]);
  expect(await openStore().versionOf({ repository, version: "1.0.0+b1" })).toBe("1.0.0+b1");
  expect(urlsSeenBy(server)).toEqual([
    "/v2/team/app/manifests/1.0.0_b1",
    "/token?service=test&scope=repository%3Ateam%2Fapp%3Apull",
    "/v2/team/app/manifests/1.0.0_b1",
    blobOf("1.0.0_b1"),
  ]);
});

test("constraints see only strict tags, and a version is the tag unchanged", async () => {
  const { repository } = await serveRegistry(["1.0.0", "1.1.0", "v2.0.0", "latest", "20240101"]);
  const { versions, versionOf, lookUpChart } = openStore();
  expect(await versions({ repository })).toMatchObject({
    entries: [{ version: "v2.0.0" }, { version: "1.1.0" }, { version: "1.0.0" }],
    newestStable: "1.1.0",
    complete: true,
  });
  expect(await versionOf({ repository })).toBe("1.1.0");
  expect(await versionOf({ repository, version: "v2.0.0" })).toBe("v2.0.0");
  expect(await lookUpChart({ repository, version: "1.1" })).toMatchObject({ cause: "not-found" });
});

test("pages by Link, and by the last tag of a full page", async () => {
  const fullPage = Array.from({ length: 1000 }, (_, patch) => `1.0.${patch}`);
  const { host } = await serve({
    [TAGS]: ({ url = "" }, response) => {
      if (url.endsWith("last=1.0.999")) return void response.end('{"tags": ["2.0.0"]}');
      if (url.endsWith("page=2")) return void response.end(JSON.stringify({ tags: fullPage }));
      response.setHeader("link", `<${TAGS}?page=2>; rel="next"`).end('{"tags": ["0.1.0"]}');
    },
  });
  const { entries, newestStable, complete } = await openStore().versions({
    repository: `oci://${host}/team`,
  });
  expect([entries.length, newestStable, complete]).toEqual([1002, "2.0.0", true]);
});

test("pages that never end give a partial list", async () => {
  const { host } = await serve({
    [TAGS]: status(200, { link: `<${TAGS}>; rel="next"` }, '{"tags": ["1.0.0"]}'),
  });
  expect(await openStore().versions({ repository: `oci://${host}/team` })).toMatchObject({ complete: false });
});

test("only the registry's own error proves that a chart is absent", async () => {
  const { host } = await serve({ [TAGS]: status(404, {}, '{"errors": [{"code": "NAME_UNKNOWN"}]}') });
  const { versions, lookUpVersions } = openStore();
  expect(await versions({ repository: `oci://${host}/team` })).toMatchObject({ entries: [], complete: true });
  expect(await lookUpVersions({ repository: `oci://${host}/other` })).toMatchObject({ cause: "not-found" });
});

test("takes the login from the release, the provider, Helm or Docker", async () => {
  const { server, repository } = await serveRegistry(["1.0.0"]);
  server.routes["/token"] = guarded(BASIC, '{"access_token": "good"}');
  const stored = JSON.stringify({ auths: { [server.host]: { auth: BASIC.slice("Basic ".length) } } });
  const registries = (url: string) => ({ registries: [{ url, ...LOGIN }] });
  const lookups = await Promise.all([
    openStore().lookUpChart({ repository, credentials: LOGIN }),
    openStore().lookUpChart({ repository, credentials: registries(`oci://${server.host}`) }),
    openStore(folderWith({ ".config/helm/registry/config.json": stored })).lookUpChart({ repository }),
    openStore(folderWith({ ".docker/config.json": stored })).lookUpChart({ repository }),
    openStore().lookUpChart({ repository, credentials: registries("oci://other.example") }),
  ]);
  expect(lookups).toMatchObject([...Array(4).fill({ status: "ready" }), { cause: "unauthorized" }]);
});

test("a token service on another host gets no login", async () => {
  const tokens = await serve({ "/token": '{"token": "good"}' });
  const { repository } = await serveRegistry(
    ["1.0.0"],
    `${tokens.url.replace("127.0.0.1", "localhost")}/token`,
  );
  await openStore().chart({ repository, credentials: LOGIN });
  expect(authorizationsSeenBy(tokens)).toEqual([undefined]);
});

test("a storage host gets no token, and cannot ask for the login", async () => {
  const { server, repository } = await serveRegistry(["1.0.0"]);
  const storage = await serve({ "/blob": archiveOf("1.0.0") });
  server.routes[blobOf("1.0.0")] = status(307, { location: `${storage.url}/blob` });
  expect(await openStore().versionOf({ repository, credentials: LOGIN })).toBe("1.0.0");
  storage.routes["/blob"] = status(401, { "www-authenticate": `Bearer realm="${storage.url}/token"` });
  expect(await openStore().lookUpChart({ repository, credentials: LOGIN })).toMatchObject({
    cause: "unauthorized",
  });
  expect(authorizationsSeenBy(storage)).toEqual([undefined, undefined]);
});

test("refuses a wrong blob, a wrong manifest and an image", async () => {
  const { server, repository } = await serveRegistry(["1.0.0"]);
  const [right, wrong] = [`sha256:${sha256(manifestOf("1.0.0"))}`, `sha256:${sha256("other")}`];
  server.routes[`/v2/team/app/manifests/${right}`] = server.routes[`/v2/team/app/manifests/${wrong}`] =
    manifestOf("1.0.0");
  expect(await openStore().versionOf({ chart: `${repository}/app@${right}` })).toBe("1.0.0");
  expect(await openStore().lookUpChart({ chart: `${repository}/app@${wrong}` })).toMatchObject({
    cause: "digest-mismatch",
  });
  server.routes[blobOf("1.0.0")] = archiveOf("6.6.6");
  expect(await openStore().lookUpChart({ repository })).toMatchObject({ cause: "digest-mismatch" });
  server.routes["/v2/team/app/manifests/1.0.0"] = manifestOf(
    "1.0.0",
    "application/vnd.oci.image.layer.v1.tar",
  );
  expect(await openStore().lookUpChart({ repository })).toMatchObject({ cause: "not-a-chart" });
});

test("offline, gives the cached tags and the newest version at hand", async () => {
  const { repository } = await serveRegistry(["1.0.0", "1.1.0"]);
  const { chart, home } = openStore();
  await chart({ repository, version: "~1.0" });
  const { versions, versionOf } = openStore(home);
  expect(await versions({ repository, offline: true })).toMatchObject({
    newestStable: "1.1.0",
    complete: false,
  });
  expect(await versionOf({ repository, offline: true })).toBe("1.0.0");
});

test("follows an index entry into a registry, without the repository's login", async () => {
  const { server, repository } = await serveRegistry(["1.0.0"]);
  const { url } = await serve({
    "/index.yaml": indexOf({ app: [{ version: "1.0.0", urls: [`${repository}/app:1.0.0`] }] }),
  });
  expect(await openStore().versionOf({ repository: url, credentials: LOGIN })).toBe("1.0.0");
  expect(authorizationsSeenBy(server)).not.toContain(BASIC);
});
