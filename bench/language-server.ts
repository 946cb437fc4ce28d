import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  type MessageConnection,
  type Position,
  type PublishDiagnosticsParams,
} from "vscode-languageserver/node";
import { type Command, ENVIRONMENT } from "./programs.js";

const TIMEOUT_MS = 120_000;

/** A bare client, the same for both servers, with one open file. It watches no files, which costs tfhelm more. */
export class LanguageServer {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #connection: MessageConnection;
  readonly #uri: string;
  #version = 1;
  #onDiagnostics: (params: PublishDiagnosticsParams) => void = () => {};

  constructor(
    [program, ...args]: Command,
    private readonly folder: string,
    file: string,
  ) {
    this.#uri = pathToFileURL(file).href;
    this.#child = spawn(program, args, { cwd: folder, env: ENVIRONMENT });
    this.#child.stderr.resume();
    this.#connection = createMessageConnection(this.#child.stdout, this.#child.stdin);
    this.#connection.onNotification("textDocument/publishDiagnostics", (params: PublishDiagnosticsParams) =>
      this.#onDiagnostics(params),
    );
    this.#connection.listen();
  }

  /** Resolves once the file has a diagnostic that holds `marker`, or without a marker, any publication. */
  async open(text: string, marker?: string): Promise<void> {
    const rootUri = pathToFileURL(this.folder).href;
    await this.#connection.sendRequest("initialize", { processId: null, rootUri, capabilities: {} });
    await this.#connection.sendNotification("initialized", {});
    const textDocument = { uri: this.#uri, languageId: "terraform", version: this.#version, text };
    await this.#notifyAndWait("textDocument/didOpen", { textDocument }, marker);
  }

  /** Resolves as `open` does. It sends the whole text, since tflint takes no partial changes. */
  edit(text: string, marker?: string): Promise<void> {
    const textDocument = { uri: this.#uri, version: ++this.#version };
    return this.#notifyAndWait(
      "textDocument/didChange",
      { textDocument, contentChanges: [{ text }] },
      marker,
    );
  }

  ask<Answer>(request: "completion" | "hover", position: Position): Promise<Answer> {
    return this.#connection.sendRequest(`textDocument/${request}`, {
      textDocument: { uri: this.#uri },
      position,
    });
  }

  get residentMegabytes(): number {
    return Number(execFileSync("ps", ["-o", "rss=", "-p", String(this.#child.pid)])) / 1024;
  }

  async stop(): Promise<void> {
    const exited = once(this.#child, "exit");
    this.#connection.dispose();
    if (this.#child.exitCode !== null) return;
    this.#child.stdin.end();
    await exited;
  }

  async #notifyAndWait(method: string, params: object, marker: string | undefined): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const published = new Promise<void>((resolve, reject) => {
      const late = () =>
        reject(new Error(`${this.#child.spawnfile} published no ${marker ?? "diagnostics"}.`));
      timer = setTimeout(late, TIMEOUT_MS);
      this.#onDiagnostics = ({ uri, diagnostics }) => {
        const isMarked =
          !marker || diagnostics.some(({ message }) => JSON.stringify(message).includes(marker));
        if (decodeURIComponent(uri) === decodeURIComponent(this.#uri) && isMarked) resolve();
      };
    });
    await this.#connection.sendNotification(method, params);
    await published.finally(() => clearTimeout(timer));
  }
}
