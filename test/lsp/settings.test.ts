import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { release, serverWith, setting, SPLIT } from "./client.js";

const INDEX = "apiVersion: v1\nentries:\n  app:\n    - {name: app, version: 1.2.3, urls: [app-1.2.3.tgz]}\n";

async function unpinnedRelease() {
  const requests: string[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url ?? "");
    response.writeHead(request.url === "/index.yaml" ? 200 : 404).end(INDEX);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const text = `resource "helm_release" "app" {\n  name       = "app"\n  repository = "${url}"\n  chart      = "app"\n}\n`;
  return { requests, text };
}

test.each([
  [{ trusted: false }, { trusted: true }],
  [{ tfhelm: { offline: true } }, { offline: false }],
])(
  "with %j nothing is downloaded, and after %j the arriving index refreshes the file",
  async (before, after) => {
    const { requests, text } = await unpinnedRelease();
    const client = await serverWith({ "main.tf": text }, () => ({ initializationOptions: before }));
    expect(await client.open("main.tf")).toContainEqual(
      expect.objectContaining({ code: "chart-version-unpinned" }),
    );
    const pinned = async () => client.applied("main.tf", (await client.actions("main.tf", '"app"\n}'))[0]);
    expect(await pinned()).not.toContain("1.2.3");
    expect(requests).toEqual([]);
    await client.configure(after);
    await client.until(async () => (await pinned()).includes('version    = "1.2.3"'));
    expect(requests).toContain("/index.yaml");
  },
);

test("state and variable files are relative to the workspace folder", async () => {
  const { text } = await unpinnedRelease();
  const instances = [{ attributes: { name: "app", chart: "app", version: "0.9.0" } }];
  const client = await serverWith(
    {
      "app/main.tf": `variable "name" {}\n${text.replace(/}\n$/, `${setting("${var.name}")}\n}\n`)}`,
      "prod.tfvars": `name = "${SPLIT}"\n`,
      "prod.json": JSON.stringify({
        version: 4,
        resources: [{ type: "helm_release", name: "app", instances }],
      }),
    },
    (root) => ({
      rootUri: pathToFileURL(root).href,
      initializationOptions: { offline: true, stateFile: "prod.json", varFiles: ["prod.tfvars"] },
    }),
  );
  await client.open("app/main.tf");
  expect(await client.diagnostics("prod.tfvars", 1)).toMatchObject([{ code: "set-name-escaping" }]);
  const [fix] = await client.actions("app/main.tf", '"app"\n  set');
  expect(client.applied("app/main.tf", fix)).toContain('"0.9.0"');
});

test("syntax errors can be left to another extension", async () => {
  const client = await serverWith({ "main.tf": `${release(setting(SPLIT))}locals {\n  a = \n}\n` });
  expect(await client.open("main.tf")).toHaveLength(2);
  await client.configure({ syntaxErrors: false });
  expect(await client.diagnostics("main.tf", 1)).toMatchObject([{ code: "set-name-escaping" }]);
});

test("mistyped settings are ignored", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) }, () => ({
    initializationOptions: { stateFile: 1, varFiles: "a" },
  }));
  await client.rpc.sendNotification("workspace/didChangeConfiguration", { settings: null });
  expect(await client.open("main.tf")).toHaveLength(1);
  expect([client.messages, client.log]).toEqual([[], ""]);
});

test("a bad config is one message, and checks go on once it is mended", async () => {
  const text = release(setting(SPLIT));
  const client = await serverWith({
    "main.tf": text,
    "other/main.tf": text,
    ".tfhelm.yaml": "ofline: true\n",
  });
  await client.open("main.tf");
  await client.open("other/main.tf");
  await client.change("main.tf", `${text}\n`);
  expect(await client.hover("main.tf", "chart")).toBeNull();
  expect(client.messages).toEqual([expect.stringContaining('.tfhelm.yaml:1: There is no setting "ofline"')]);
  client.write(".tfhelm.yaml", "offline: true\n");
  expect(await client.change("main.tf", text)).toHaveLength(1);
  expect([client.messages.length, client.log]).toEqual([1, ""]);
});
