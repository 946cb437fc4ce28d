import { EventEmitter, type ExtensionContext, type LogOutputChannel, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { SETTINGS_SECTION } from "../../server/src/lsp/protocol/common.js";
import type { DocumentStatus } from "../../server/src/lsp/protocol/status.js";
import { readSettings } from "./settings.js";

export const NOT_RUNNING = "The tfhelm language server is not running.";

/** The server's process. Steps run one after another, since a client that is starting cannot be stopped. */
export class LanguageServer {
  private client: LanguageClient | undefined;
  private output: LogOutputChannel | undefined;
  private lastStep = Promise.resolve();
  private readonly valuesChanges = new EventEmitter<void>();
  readonly onDidChangeValues = this.valuesChanges.event;
  private readonly statusChanges = new EventEmitter<readonly DocumentStatus[]>();
  readonly onDidChangeStatus = this.statusChanges.event;

  constructor(private readonly context: ExtensionContext) {}

  /** Starts the server once. After a failure only `restart` tries again, so that errors do not pile up. */
  start(): Promise<void> {
    return this.enqueue(async () => {
      if (this.client) return;
      // The client library is large, and most windows never open Terraform.
      const { createLanguageClient, followStatus, followValues } = await import("./language-client.js");
      this.client = createLanguageClient(this.context.asAbsolutePath("dist/tfhelm.cjs"), this.log());
      followValues(this.client, () => this.valuesChanges.fire());
      followStatus(this.client, (statuses) => this.statusChanges.fire(statuses));
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const { client } = this;
      this.client = undefined;
      await client?.dispose();
    });
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Undefined when the server does not run. */
  async request<Result>(method: string, params: unknown): Promise<Result | undefined> {
    await this.start();
    return this.client?.isRunning() ? this.client.sendRequest<Result>(method, params) : undefined;
  }

  showLog(): void {
    this.log().show(true);
  }

  sendSettings(): Promise<void> {
    return this.enqueue(async () => {
      if (!this.client?.needsStop()) return;
      const settings = { [SETTINGS_SECTION]: readSettings() };
      await this.client.sendNotification("workspace/didChangeConfiguration", { settings });
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.lastStep = this.lastStep.then(step).catch((error: unknown) => this.log().error(String(error)));
    return this.lastStep;
  }

  private log(): LogOutputChannel {
    if (!this.output) {
      this.output = window.createOutputChannel("tfhelm", { log: true });
      this.context.subscriptions.push(this.output);
    }
    return this.output;
  }
}
