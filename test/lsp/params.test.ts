import { expect, test, vi } from "vitest";
import { ErrorCodes } from "vscode-languageserver";
import { Failures } from "../../server/src/lsp/failures.js";
import { folderWith } from "../support/folder.js";
import { Client, release, serverWith, setting, SPLIT } from "./client.js";

const position = { line: 1, character: 3 };
const range = { start: position, end: position };

function validRequests(uri: string, folder: string): Record<string, object> {
  const textDocument = { uri };
  const block = { folder, name: "app" };
  return {
    "textDocument/hover": { textDocument, position },
    "textDocument/completion": { textDocument, position },
    "textDocument/definition": { textDocument, position },
    "textDocument/codeLens": { textDocument },
    "textDocument/inlayHint": { textDocument, range },
    "textDocument/codeAction": { textDocument, range, context: { only: ["quickfix"] } },
    "codeAction/resolve": { title: "Fix", data: { uri, rule: "set-name-escaping" } },
    "tfhelm/environments": { uri },
    "tfhelm/writeEnvironments": { uri },
    "tfhelm/explain": { output: "Error: no", document: uri },
    "tfhelm/migration": { scope: "module", uri },
    "tfhelm/upgradeChoices": { uri, position },
    "tfhelm/upgradePreview": { uri, position, chart: "app", version: "1.0.0" },
    "tfhelm/releaseInstances": block,
    "tfhelm/valuesPreview": { ...block, address: "helm_release.app", root: "", isBare: true },
    "tfhelm/render": { ...block, environment: "prod" },
  };
}

/** The params with each field in turn replaced by a number that is no integer, and that field's name. */
function* withOneBadField(value: unknown, name: string): Generator<[string, unknown]> {
  if (name !== "params") yield [name, 0.5];
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    const isList = Array.isArray(value);
    for (const [field, bad] of withOneBadField(member, isList ? `${name}[${key}]` : `${name}.${key}`))
      yield [field, isList ? [bad] : { ...value, [key]: bad }];
  }
}

test("each bad field of each request is named, and costs only that request", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) }, () => ({
    initializationOptions: { offline: true },
    capabilities: { experimental: { tfhelmValuesPreview: true } },
  }));
  await client.open("main.tf");
  for (const [method, params] of Object.entries(validRequests(client.uriOf("main.tf"), client.uriOf("")))) {
    await expect(client.rpc.sendRequest(method)).rejects.toMatchObject({
      code: ErrorCodes.InvalidParams,
      message: `${method}: params is missing, and must be an object.`,
    });
    for (const [field, bad] of withOneBadField(params, "params")) {
      await expect(client.rpc.sendRequest(method, bad)).rejects.toMatchObject({
        code: ErrorCodes.InvalidParams,
        message: expect.stringContaining(`${method}: ${field} must be `),
      });
    }
    await client.rpc.sendRequest(method, params);
  }
  expect(await client.actions("main.tf", "example")).not.toEqual([]);
  expect(client.log).toBe("");
});

test("a malformed notification is logged, and leaves the document as it was", async () => {
  const client = await serverWith({ "main.tf": release(setting(SPLIT)) });
  const logged: string[] = [];
  client.rpc.onNotification(
    "window/logMessage",
    ({ message }: { message: string }) => void logged.push(message),
  );
  await client.open("main.tf");
  await client.rpc.sendNotification("textDocument/didChange", {
    textDocument: { uri: client.uriOf("main.tf"), version: 9 },
    contentChanges: [{ text: "" }, { range }],
  });
  await vi.waitFor(
    () =>
      expect(logged).toContain(
        "Ignored textDocument/didChange: params.contentChanges[1].text is missing, and must be a string.",
      ),
    { timeout: 20_000 },
  );
  expect(await client.actions("main.tf", "example")).not.toEqual([]);
});

test("a malformed initialize can be sent again", async () => {
  const { rpc } = new Client(folderWith());
  await expect(rpc.sendRequest("initialize", { workspaceFolders: ["/a"] })).rejects.toMatchObject({
    code: ErrorCodes.InvalidParams,
    message: "initialize: params.workspaceFolders[0] must be an object.",
  });
  await expect(rpc.sendRequest("shutdown")).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  expect(await rpc.sendRequest("initialize", { capabilities: {} })).toHaveProperty("capabilities");
});

test("a request that fails is logged, and gets no answer", () => {
  const logged: string[] = [];
  const failures = new Failures(
    (message) => logged.push(message),
    () => {},
  );
  expect(failures.answer("Hover", () => JSON.parse("{"))).toBeUndefined();
  expect(logged).toEqual([expect.stringMatching(/^Hover failed: SyntaxError/)]);
});
