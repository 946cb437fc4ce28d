import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import type { CompletionList, InlayHint, Location } from "vscode-languageserver";
import type { DocumentStatus } from "../../server/src/lsp/protocol/status.js";
import { chartArchive, repositoryOf, sha256 } from "../charts/support/archives.js";
import { type Route, serve, status, urlsSeenBy } from "../charts/support/server.js";
import { serverWith } from "./client.js";

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 25 });

/** `version` is on line 4 and the `set` name on line 5, counting from 0. */
const remote = (repository: string, version = 'version = "1.0.0"', chart = "app") =>
  `resource "helm_release" "app" {\nname = "app"\nrepository = "${repository}"\nchart = "${chart}"\n${version}\nset = [{ name = "from", value = "a" }]\n}\n`;

function registryOf(...tags: string[]): Record<string, Route> {
  const routes: Record<string, Route> = { "/v2/team/app/tags/list": JSON.stringify({ tags }) };
  for (const tag of tags) {
    const archive = chartArchive("app", tag);
    const layer = { mediaType: "application/tar+gzip", digest: `sha256:${sha256(archive)}` };
    routes[`/v2/team/app/manifests/${tag}`] = JSON.stringify({ layers: [layer] });
    routes[`/v2/team/app/blobs/${layer.digest}`] = archive;
  }
  return routes;
}

async function editorWith(text: string, initializationOptions = {}) {
  const client = await serverWith({ "main.tf": text }, () => ({
    initializationOptions,
    capabilities: { window: { workDoneProgress: true }, experimental: { tfhelmStatus: true } },
  }));
  const seen = { statuses: [] as DocumentStatus[], logged: [] as string[], progress: [] as object[] };
  const { rpc } = client;
  rpc.onNotification(
    "tfhelm/status",
    (sent: { statuses: DocumentStatus[] }) => void Object.assign(seen, sent),
  );
  rpc.onNotification(
    "window/logMessage",
    ({ message }: { message: string }) => void seen.logged.push(message),
  );
  rpc.onRequest("window/workDoneProgress/create", () => null);
  rpc.onUnhandledProgress(({ value }) => seen.progress.push(value as object));
  const textDocument = { uri: client.uriOf("main.tf") };
  return {
    client,
    seen,
    ask: <Result>(method: string, params: object) =>
      rpc.sendRequest<Result>(`textDocument/${method}`, { textDocument, ...params }),
    reaches: (release: object) =>
      eventually(() => expect(seen.statuses[0]?.releases).toMatchObject([release])),
  };
}

const IN_NAME = { position: { line: 5, character: 18 } };
const IN_VERSION = { position: { line: 4, character: 12 } };
const EVERYWHERE = { range: { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } } };

test("completes from a downloaded chart, leads into it, and tells of a newer version", async () => {
  const { url, host } = await serve(repositoryOf("1.0.0", "1.1.0", "2.0.0-rc.1"));
  const { client, seen, ask, reaches } = await editorWith(remote(url));
  await client.open("main.tf");
  await reaches({ state: "checked", message: "Checked against app 1.0.0." });
  expect(seen.statuses[0]?.providers).toMatchObject([{ major: 3 }]);

  const { items } = await ask<CompletionList>("completion", IN_NAME);
  expect(items).toMatchObject([{ label: "from", detail: 'string = "1.0.0"', textEdit: { newText: "from" } }]);
  const versions = await ask<CompletionList>("completion", IN_VERSION);
  expect(versions.items.map(({ label }) => label)).toEqual(["2.0.0-rc.1", "1.1.0", "1.0.0"]);

  const { uri, range } = await ask<Location>("definition", IN_NAME);
  expect(fs.readFileSync(fileURLToPath(uri), "utf8")).toBe("from: 1.0.0\n");
  expect(range).toEqual({ start: { line: 0, character: 0 }, end: { line: 0, character: 4 } });
  expect(await ask<InlayHint[]>("inlayHint", EVERYWHERE)).toMatchObject([
    { label: "1.1.0 available", position: { line: 4, character: 17 } },
  ]);

  await eventually(() => expect(seen.progress.at(-1)).toEqual({ kind: "end" }));
  expect(seen.progress[0]).toMatchObject({ kind: "begin", message: `Getting the index from ${host}` });
});

test("an untrusted workspace causes no request until it is trusted", async () => {
  const server = await serve(repositoryOf("1.0.0"));
  const { client, ask, reaches } = await editorWith(remote(server.url), { trusted: false });
  await client.open("main.tf");
  await ask("completion", IN_VERSION);
  await ask("completion", { position: { line: 3, character: 10 } });
  await Promise.all([ask("hover", IN_NAME), ask("definition", IN_NAME), ask("inlayHint", EVERYWHERE)]);
  await client.actions("main.tf", "helm_release");
  await reaches({ state: "unchecked", message: expect.stringContaining("untrusted workspace") as unknown });
  expect(server.requests).toEqual([]);

  await client.configure({ trusted: true });
  await reaches({ state: "checked" });
});

test("a chart that cannot be had gives one log line and no squiggle", async () => {
  const { url, host } = await serve({ "/index.yaml": status(429) });
  const { client, seen, reaches } = await editorWith(remote(url));
  await client.open("main.tf");
  await reaches({ state: "unchecked" });
  expect(await client.change("main.tf", remote(url).replace('"app" {', '"renamed" {'))).toEqual([]);
  await reaches({ address: "helm_release.renamed" });
  expect(seen.logged).toEqual([
    `Could not get the index from ${host}: the server is limiting requests (HTTP 429). The checks that need no chart go on.`,
  ]);
  expect(client.messages).toEqual([]);
});

test("a half-typed repository, chart or version causes no request", async () => {
  const server = await serve(registryOf("1.10.0"));
  const { client, reaches } = await editorWith("");
  await client.open("main.tf");
  const steps = [
    ["t", "app", "1.10.0"],
    ["team", "a", "1.10.0"],
    ["team", "app", "1.1"],
    ["team", "app", "1.10.0"],
  ];
  for (const [folder, chart, version] of steps)
    await client.change("main.tf", remote(`oci://${server.host}/${folder}`, `version = "${version}"`, chart));
  await reaches({ state: "checked" });
  const wanted = /^\/v2\/team\/app\/(tags\/|blobs\/|manifests\/1\.10\.0$)/;
  expect(urlsSeenBy(server).filter((url) => !wanted.test(url))).toEqual([]);
});

test.each([
  ["an index", repositoryOf("1.0.0", "1.1.0"), "/index.yaml", "http://HOST"],
  ["a registry's tags", registryOf("1.0.0", "1.1.0"), "/v2/team/app/tags/list", "oci://HOST/team"],
])("the pin fix appears on the arrival of %s", async (_, routes, list, repository) => {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  const { host } = await serve({
    ...routes,
    [list]: (_request, response) => void arrival.then(() => response.end(routes[list])),
  });
  const { client } = await editorWith(remote(repository.replace("HOST", host), ""));
  const unpinned = (await client.open("main.tf")).find(({ code }) => code === "chart-version-unpinned");
  const pinned = async () =>
    (await client.actions("main.tf", '"app"\n\nset', ["quickfix"]))
      .map((action) => client.applied("main.tf", action))
      .filter((text) => /version += "1\.1\.0"/.test(text));
  expect(unpinned).toBeDefined();
  expect(await pinned()).toEqual([]);
  arrive();
  await eventually(async () => expect(await pinned()).toHaveLength(1));
});
