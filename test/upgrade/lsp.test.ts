import { expect, test } from "vitest";
import type { InlayHint } from "vscode-languageserver";
import {
  UPGRADE_CAPABILITY,
  UPGRADE_CHOICES_REQUEST,
  UPGRADE_COMMAND,
  UPGRADE_PREVIEW_REQUEST,
} from "../../server/src/lsp/protocol/upgrade.js";
import { serverWith } from "../lsp/client.js";
import { MIRROR, release } from "./support.js";

const MAIN =
  release("local.v") +
  release("local.v", "", "app", "twin") +
  release('"1.0.0"', "", "app", "apart") +
  release('"1.0.0"', "", "db");

async function start() {
  const files = { ...MIRROR, "main.tf": MAIN, "locals.tf": 'locals {\n  v = "1.0.0"\n}\n' };
  const client = await serverWith(files, () => ({
    capabilities: { experimental: { [UPGRADE_CAPABILITY]: true } },
    initializationOptions: { offline: true },
  }));
  await client.open("main.tf");
  const uri = client.uriOf("main.tf");
  const ask = (method: string, line: number, rest = {}) =>
    client.rpc.sendRequest(method, { uri, position: { line, character: 0 }, ...rest });
  return { client, uri, ask };
}

test("offers the newer versions of the release at the cursor, or else of each chart", async () => {
  const { ask } = await start();
  const app = { chart: "app", current: "1.0.0", versions: [{ version: "2.0.0" }] };
  expect(await ask(UPGRADE_CHOICES_REQUEST, 1)).toMatchObject({ charts: [app] });
  expect(await ask(UPGRADE_CHOICES_REQUEST, 24)).toMatchObject({
    charts: [app, { chart: "db", versions: [] }],
  });
});

test("upgrades the release with those that share its literal, and no other", async () => {
  const { client, ask } = await start();
  expect(await ask(UPGRADE_PREVIEW_REQUEST, 1, { chart: "app", version: "2.0.0" })).toEqual({
    headline: "Upgrade app to 2.0.0? No value is known to break, 1 changed default.",
    report: expect.stringMatching(/^helm_release\.app .*\nhelm_release\.twin .*\n {2}app 1/) as unknown,
    edits: [
      {
        uri: client.uriOf("locals.tf"),
        range: { start: { line: 1, character: 7 }, end: { line: 1, character: 12 } },
        newText: "2.0.0",
      },
    ],
  });
});

test("refuses a version that is not listed", async () => {
  const { ask } = await start();
  expect(await ask(UPGRADE_PREVIEW_REQUEST, 1, { chart: "app", version: "9.0.0" })).toEqual({
    refusal: expect.stringContaining("No version 9.0.0") as unknown,
  });
});

test("links the inlay hint to the command", async () => {
  const { client, uri, ask } = await start();
  await ask(UPGRADE_CHOICES_REQUEST, 1);
  const range = { start: { line: 0, character: 0 }, end: { line: 5, character: 0 } };
  const hints = await client.rpc.sendRequest<InlayHint[]>("textDocument/inlayHint", {
    textDocument: { uri },
    range,
  });
  const command = { command: UPGRADE_COMMAND, arguments: [{ uri, position: { line: 4, character: 22 } }] };
  expect(hints).toMatchObject([{ label: [{ value: "2.0.0 available", command }] }]);
});

test("takes along another module that reads the same file of versions", async () => {
  const main = release('yamldecode(file("${path.module}/../versions.yaml")).app');
  const files = {
    ...MIRROR,
    ".git/HEAD": "",
    "a/main.tf": main,
    "b/main.tf": main,
    "versions.yaml": "app: 1.0.0\n",
  };
  const client = await serverWith(files, () => ({ initializationOptions: { offline: true } }));
  await client.open("a/main.tf");
  const target = {
    uri: client.uriOf("a/main.tf"),
    position: { line: 0, character: 0 },
    chart: "app",
    version: "2.0.0",
  };
  expect(await client.rpc.sendRequest(UPGRADE_PREVIEW_REQUEST, target)).toMatchObject({
    report: expect.stringContaining(client.pathOf("b")) as unknown,
    edits: [{ uri: client.uriOf("versions.yaml"), newText: "2.0.0" }],
  });
});
