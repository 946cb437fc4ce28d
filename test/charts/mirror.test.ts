import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { chartArchive, chartYaml, repositoryOf } from "./support/archives.js";
import { authorizationsSeenBy, LOGIN, serve } from "./support/server.js";
import { openStore } from "./support/store.js";

const repository = "https://charts.example.com";
const HELD = {
  "any-name/Chart.yaml": chartYaml("app", "1.0.0"),
  "any-name/charts/sub/Chart.yaml": chartYaml("sub", "1.0.0"),
  "deeper/x.tgz": chartArchive("app", "1.1.0"),
  "web/Chart.yaml": chartYaml("web", "1.0.0"),
  "broken.tgz": "not an archive",
};

function mirrored(files: Record<string, string | Uint8Array>, url = `${repository}/`) {
  const folder = folderWith(files);
  return { folder, release: { repository, offline: true, mirrors: { [url]: folder } } };
}

test("a folder without an index is partial, and knows charts by their Chart.yaml", async () => {
  const { release } = mirrored(HELD);
  const { versions, versionOf, lookUpChart, log } = openStore();
  expect(await versions(release)).toEqual({
    entries: [{ version: "1.1.0" }, { version: "1.0.0" }],
    newestStable: "1.1.0",
    complete: false,
    origin: "mirror",
    otherCharts: ["web"],
  });
  expect(await versionOf(release)).toBe("1.1.0");
  expect(await versionOf({ ...release, version: "1.0.0" })).toBe("1.0.0");
  expect(await lookUpChart({ ...release, version: "2.0.0" })).toMatchObject({ cause: "not-listed" });
  expect(log).toEqual([expect.stringContaining("broken.tgz")]);
});

test("with an index, that is the whole list, and its digests count", async () => {
  const { release } = mirrored({
    ...repositoryOf("1.0.0", "1.1.0"),
    "index.yaml": String(repositoryOf("1.0.0", "1.1.0", "1.2.0")["/index.yaml"]),
    "/app-1.0.0.tgz": chartArchive("app", "1.0.0", { changed: "" }),
  });
  const { versions, versionOf, lookUpChart } = openStore();
  expect(await versions(release)).toMatchObject({ newestStable: "1.2.0", complete: true });
  expect(await versionOf(release)).toBe("1.1.0");
  expect(await lookUpChart({ ...release, version: "1.2.0" })).toMatchObject({ cause: "not-listed" });
  expect(await lookUpChart({ ...release, version: "1.0.0" })).toMatchObject({ cause: "digest-mismatch" });
});

test("serves OCI references, archive URLs and aliases of the mirrored repository", async () => {
  const { folder } = mirrored(HELD);
  const release = { offline: true, mirrors: { "oci://ghcr.example/team": folder, [repository]: folder } };
  const { versionOf, lookUpChart } = openStore(
    folderWith({ ".config/helm/repositories.yaml": `repositories: [{ name: corp, url: "${repository}" }]` }),
  );
  expect(await versionOf({ ...release, repository: "oci://ghcr.example/team" })).toBe("1.1.0");
  expect(await versionOf({ ...release, chart: "oci://ghcr.example/team/app:1.0.0" })).toBe("1.0.0");
  expect(await versionOf({ ...release, chart: `${repository}/app-1.0.0.tgz` })).toBe("1.0.0");
  expect(await versionOf({ ...release, chart: "corp/app" })).toBe("1.1.0");
  expect(await lookUpChart({ ...release, repository: `${repository}/other` })).toMatchObject({
    cause: "offline",
  });
});

test("notices a replaced archive, in this process and the next", async () => {
  const { folder, release } = mirrored(HELD);
  const { store, versionOf, home } = openStore();
  await versionOf(release);
  fs.writeFileSync(path.join(folder, "deeper/x.tgz"), chartArchive("app", "10.20.30"));
  expect(await openStore(home).versionOf(release)).toBe("10.20.30");
  store.invalidate(path.join(folder, "deeper/x.tgz"));
  expect(await versionOf(release)).toBe("10.20.30");
});

test("a mirror at a URL does not get the release's login", async () => {
  const [original, mirror] = [await serve(), await serve(repositoryOf("1.0.0"))];
  const release = { repository: original.url, credentials: LOGIN, mirrors: { [original.url]: mirror.url } };
  const { versions, versionOf } = openStore();
  expect(await versions(release)).toMatchObject({ complete: true, origin: "mirror" });
  expect(await versionOf(release)).toBe("1.0.0");
  expect(authorizationsSeenBy(mirror)).toEqual([undefined, undefined]);
  expect(original.requests).toEqual([]);
});

test("names a mirror folder that is missing", async () => {
  const gone = path.join(folderWith(), "gone");
  expect(
    await openStore().lookUpChart({ repository, offline: true, mirrors: { [repository]: gone } }),
  ).toMatchObject({
    cause: "unreadable",
    message: `The mirror ${gone} is not a folder.`,
  });
});
