import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  type CodeAction,
  createMessageConnection,
  type Diagnostic,
  type Hover,
  type InitializeParams,
  type PublishDiagnosticsParams,
  type Range,
  type RegistrationParams,
  type ShowMessageParams,
} from "vscode-languageserver/node";
import { requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";

const PROGRAM = path.resolve(import.meta.dirname, "../../dist/tfhelm.cjs");

export const release = (body: string) =>
  `resource "helm_release" "app" {\n  name  = "app"\n  chart = "./chart"\n${body}\n}\n`;
export const setting = (name: string) => `  set {\n    name  = "${name}"\n    value = "a"\n  }`;
export const SPLIT = "podAnnotations.example.com/a";
export const ESCAPED = String.raw`podAnnotations.example\\.com/a`;
export const CHART = { "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n" };

/** The built server on real stdio, in a folder with the files. By default the client can do nothing. */
export async function serverWith(
  files: Record<string, string>,
  initialize: (root: string) => Partial<InitializeParams> = () => ({}),
) {
  // Blocks need provider 2, and get a finding where nothing holds it.
  const hasOwnProvider = Object.values(files).some((text) => /required_providers|^\s*set\w* *=/m.test(text));
  const root = folderWith({ ...CHART, ...(hasOwnProvider ? {} : requiring(2)), ...files });
  const client = new Client(root);
  await client.rpc.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: {},
    ...initialize(root),
  });
  await client.rpc.sendNotification("initialized", {});
  return client;
}

export class Client {
  readonly rpc;
  readonly child;
  readonly messages: string[] = [];
  readonly registrations: string[] = [];
  readonly published = new Map<string, PublishDiagnosticsParams>();
  log = "";
  onPublished: (params: PublishDiagnosticsParams) => void = () => {};
  readonly #texts = new Map<string, string>();
  #version = 0;
  #wake = () => {};

  constructor(
    readonly root: string,
    options: readonly string[] = [],
  ) {
    const home = folderWith();
    const env = { HOME: home, TFHELM_CACHE_DIR: home, SystemRoot: process.env["SystemRoot"] };
    this.child = spawn(process.execPath, [PROGRAM, "lsp", "--stdio", ...options], { cwd: home, env });
    this.child.stderr.on("data", (chunk) => (this.log += String(chunk)));
    this.rpc = createMessageConnection(this.child.stdout, this.child.stdin);
    const receive = <T>(keep: (params: T) => unknown) => {
      return (params: T) => {
        keep(params);
        this.#wake();
      };
    };
    this.rpc.onNotification(
      "textDocument/publishDiagnostics",
      receive((params: PublishDiagnosticsParams) => {
        this.published.set(params.uri, params);
        this.onPublished(params);
      }),
    );
    this.rpc.onNotification(
      "window/showMessage",
      receive(({ message }: ShowMessageParams) => this.messages.push(message)),
    );
    this.rpc.onRequest(
      "client/registerCapability",
      receive(({ registrations }: RegistrationParams) =>
        this.registrations.push(...registrations.map(({ method }) => method)),
      ),
    );
    this.rpc.listen();
    onTestFinished(async () => {
      this.rpc.dispose();
      if (this.child.exitCode === null && this.child.kill()) await once(this.child, "exit");
    });
  }

  pathOf = (name: string) => path.join(this.root, name);
  uriOf = (name: string) => pathToFileURL(this.pathOf(name)).href;
  write = (name: string, text: string) => fs.writeFileSync(this.pathOf(name), text);

  /** Gives the first diagnostics that are pushed for the text. */
  async open(name: string, text = this.#textOf(name)): Promise<Diagnostic[]> {
    const textDocument = { uri: this.uriOf(name), languageId: "terraform", version: ++this.#version, text };
    await this.rpc.sendNotification("textDocument/didOpen", { textDocument });
    return this.#diagnosticsFor(name, text);
  }

  async change(name: string, text: string): Promise<Diagnostic[]> {
    const textDocument = { uri: this.uriOf(name), version: ++this.#version };
    await this.rpc.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    return this.#diagnosticsFor(name, text);
  }

  notify(event: "didSave" | "didClose", name: string): Promise<void> {
    return this.rpc.sendNotification(`textDocument/${event}`, { textDocument: { uri: this.uriOf(name) } });
  }

  configure(tfhelm: object): Promise<void> {
    return this.rpc.sendNotification("workspace/didChangeConfiguration", { settings: { tfhelm } });
  }

  /** Waits until a file has a number of diagnostics, and gives them. */
  async diagnostics(name: string, count: number): Promise<Diagnostic[]> {
    const current = () => this.published.get(this.uriOf(name))?.diagnostics;
    await this.until(() => current()?.length === count);
    return current() ?? [];
  }

  /** Tests the condition after each message from the server. */
  async until(condition: () => boolean | Promise<boolean>): Promise<void> {
    for (;;) {
      const woken = new Promise<void>((resolve) => (this.#wake = resolve));
      if (await condition()) return;
      await woken;
    }
  }

  /** The actions at the first place where some text stands. */
  actions(name: string, at: string, only?: string[]): Promise<CodeAction[]> {
    const { textDocument, position } = this.#place(name, at);
    const range = { start: position, end: position };
    return this.rpc.sendRequest("textDocument/codeAction", {
      textDocument,
      range,
      context: { diagnostics: [], only },
    });
  }

  hover(name: string, at: string): Promise<Hover | null> {
    return this.rpc.sendRequest("textDocument/hover", this.#place(name, at));
  }

  textAt(name: string, range: Range | undefined): string | undefined {
    return range && this.#document(name).getText(range);
  }

  applied(name: string, action: CodeAction | undefined): string {
    return TextDocument.applyEdits(this.#document(name), action?.edit?.changes?.[this.uriOf(name)] ?? []);
  }

  async #diagnosticsFor(name: string, text: string): Promise<Diagnostic[]> {
    this.#texts.set(name, text);
    await this.until(() => this.published.get(this.uriOf(name))?.version === this.#version);
    return this.published.get(this.uriOf(name))?.diagnostics ?? [];
  }

  #place(name: string, at: string) {
    const position = this.#document(name).positionAt(this.#textOf(name).indexOf(at));
    return { textDocument: { uri: this.uriOf(name) }, position };
  }

  #document = (name: string) => TextDocument.create("", "", 0, this.#textOf(name));
  #textOf = (name: string) => this.#texts.get(name) ?? fs.readFileSync(this.pathOf(name), "utf8");
}
