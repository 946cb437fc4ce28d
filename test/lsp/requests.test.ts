import { once } from "node:events";
import { expect, test } from "vitest";
import { pathOfUri, uriOfPath } from "../../server/src/lsp/uris.js";
import { folderWith } from "../support/folder.js";
import { CHART, Client, release, serverWith, setting, SPLIT } from "./client.js";

test("hover on a set name shows its YAML", async () => {
  const client = await serverWith({ "main.tf": `# 🚀\n${release(setting("image.tag"))}` });
  await client.open("main.tf");
  const hover = await client.hover("main.tf", "tag");
  expect(hover?.contents).toEqual({ kind: "markdown", value: expect.stringMatching(/image:\n {2}tag: /) });
  expect(client.textAt("main.tf", hover?.range)).toContain("image.tag");
  expect(await client.hover("main.tf", "🚀")).toBeNull();
});

test("an unknown request costs only itself", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) });
  await client.open("main.tf");
  await expect(client.rpc.sendRequest("textDocument/rename", {})).rejects.toMatchObject({ code: -32601 });
  expect(await client.actions("main.tf", "example")).not.toEqual([]);
});

test("documents that are not files are left alone", async () => {
  const client = await serverWith({ "main.tf": release("") });
  const textDocument = { uri: "git:/main.tf", languageId: "terraform", version: 1, text: "a = " };
  await client.rpc.sendNotification("textDocument/didOpen", { textDocument });
  await client.open("main.tf");
  expect([...client.published.keys()]).toEqual([client.uriOf("main.tf")]);
});

test("untitled code is checked and fixed, without the files that it names", async () => {
  const client = await serverWith({});
  const uri = "untitled:Untitled-1";
  const text = release(`  values = [file("values.yaml")]\n  set = [{ name = "${SPLIT}", value = "a" }]`);
  await client.rpc.sendNotification("textDocument/didOpen", {
    textDocument: { uri, languageId: "terraform", version: 1, text },
  });
  await client.until(() => client.published.has(uri));
  const diagnostics = client.published.get(uri)?.diagnostics ?? [];
  expect(diagnostics.map(({ code }) => code)).toEqual(["set-name-escaping"]);
  const params = { textDocument: { uri }, range: diagnostics[0]?.range, context: { diagnostics } };
  expect(await client.rpc.sendRequest("textDocument/codeAction", params)).toContainEqual(
    expect.objectContaining({ isPreferred: true, edit: { changes: { [uri]: expect.any(Array) } } }),
  );
});

test("a request before initialize is refused", async () => {
  await expect(new Client(folderWith()).rpc.sendRequest("shutdown")).rejects.toMatchObject({ code: -32002 });
});

test("the command line's options apply", async () => {
  const root = folderWith({ ...CHART, "other.yaml": "rules: { set-name-escaping: hint }" });
  const client = new Client(root, ["--offline", "--config", `${root}/other.yaml`]);
  await client.rpc.sendRequest("initialize", { capabilities: {} });
  expect(await client.open("main.tf", release(`  set = [{ name = "${SPLIT}", value = "a" }]`))).toMatchObject(
    [{ severity: 4 }],
  );
});

test("the process ends cleanly after shutdown", async () => {
  const client = await serverWith({ "main.tf": "a = " });
  await client.open("main.tf");
  await client.rpc.sendRequest("shutdown");
  await expect(client.hover("main.tf", "a")).rejects.toMatchObject({ code: -32600 });
  await client.rpc.sendNotification("exit");
  expect(await once(client.child, "exit")).toEqual([0, null]);
});

test.each([
  ["file:///c%3A/My%20Code/main.tf", "win32", "c:\\My Code\\main.tf"],
  ["file:///C:/My Code/main.tf", "win32", "c:\\My Code\\main.tf"],
  ["file://server/share/main.tf", "win32", "\\\\server\\share\\main.tf"],
  ["file://localhost/a/%23b/caf%C3%A9.tf", "linux", "/a/#b/café.tf"],
] as const)("%s on %s is %s, and back", (uri, platform, file) => {
  expect(pathOfUri(uri, platform)).toBe(file);
  expect(pathOfUri(uriOfPath(file, platform), platform)).toBe(file);
});
