import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { chartArchive, indexOf } from "./support/archives.js";
import { authorizationsSeenBy, BASIC, guarded, LOGIN, serve, status } from "./support/server.js";
import { openStore } from "./support/store.js";

const ARCHIVE = chartArchive("app", "1.0.0");
const indexTo = (url: string) => guarded(BASIC, indexOf({ app: [{ version: "1.0.0", urls: [url] }] }));
const servePrivate = () => serve({ "/index.yaml": indexTo("app.tgz"), "/app.tgz": guarded(BASIC, ARCHIVE) });
const repositoriesYaml = (url: string) => JSON.stringify({ repositories: [{ name: "corp", url, ...LOGIN }] });

test("uses the release's login, or the one in the URL, and caches neither", async () => {
  const { url, host } = await servePrivate();
  const { versionOf, cacheFolder } = openStore();
  expect(await versionOf({ repository: url, credentials: LOGIN })).toBe("1.0.0");
  expect(await versionOf({ repository: `http://deploy:s3cret%2Fpass@${host}?token=s3cret` })).toBe("1.0.0");
  const files = fs
    .readdirSync(cacheFolder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  const cached = files.map(
    ({ parentPath, name }) => name + fs.readFileSync(path.join(parentPath, name), "latin1"),
  );
  expect(cached.length).toBeGreaterThan(0);
  expect(cached.join()).not.toMatch(new RegExp(`s3cret|${BASIC.slice(6, 20)}`));
});

test("uses the login of `helm repo add`, by alias, by URL and for an archive", async () => {
  const { url } = await servePrivate();
  for (const release of [{ chart: "corp/app" }, { repository: `${url}/` }, { chart: `${url}/app.tgz` }]) {
    const { versionOf } = openStore(folderWith({ ".config/helm/repositories.yaml": repositoriesYaml(url) }));
    expect(await versionOf(release)).toBe("1.0.0");
  }
});

test("finds repositories.yaml where the provider or the environment says", async () => {
  const folder = folderWith({ "helm/repositories.yaml": repositoriesYaml((await servePrivate()).url) });
  const file = path.join(folder, "helm/repositories.yaml");
  const chart = "corp/app";
  expect(await openStore().lookUpChart({ chart })).toMatchObject({ cause: "unknown-alias" });
  expect(await openStore().versionOf({ chart, credentials: { repositoryConfigPath: file } })).toBe("1.0.0");
  expect(await openStore(undefined, { HELM_REPOSITORY_CONFIG: file }).versionOf({ chart })).toBe("1.0.0");
  expect(await openStore(undefined, { XDG_CONFIG_HOME: folder }).versionOf({ chart })).toBe("1.0.0");
});

test.each([false, true])(
  "a redirect to another origin gets no login (pass_credentials = %s)",
  async (passCredentials) => {
    const storage = await serve({ "/blob": ARCHIVE });
    const server = await serve({
      "/index.yaml": status(301, { location: "/moved.yaml" }),
      "/moved.yaml": indexTo("app.tgz"),
      "/app.tgz": status(302, { location: `${storage.url}/blob` }),
    });
    await openStore().chart({ repository: server.url, credentials: { ...LOGIN, passCredentials } });
    expect(authorizationsSeenBy(server)).toEqual([BASIC, BASIC, BASIC]);
    expect(authorizationsSeenBy(storage)).toEqual([undefined]);
  },
);

test("an archive on another origin gets the login only with pass_credentials", async () => {
  const storage = await serve({ "/app.tgz": ARCHIVE });
  const { url } = await serve({ "/index.yaml": indexTo(`${storage.url}/app.tgz`) });
  await openStore().chart({ repository: url, credentials: LOGIN });
  await openStore().chart({ repository: url, credentials: { ...LOGIN, passCredentials: true } });
  expect(authorizationsSeenBy(storage)).toEqual([undefined, BASIC]);
});
