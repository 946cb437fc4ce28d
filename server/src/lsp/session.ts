import path from "node:path";
import {
  type Connection,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
  type WorkspaceFoldersChangeEvent,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { prepareChart } from "../charts/prepare.js";
import { Engine, type EngineOptions } from "../engine/engine.js";
import type { Host } from "../host/host.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { Checker } from "./checker.js";
import { Diagnostics } from "./diagnostics.js";
import { Documents } from "./documents.js";
import { Failures } from "./failures.js";
import { HeadStart } from "./head-start.js";
import { LatestFindings } from "./latest-findings.js";
import { Publisher } from "./publisher.js";
import { DEFAULT_SETTINGS, engineOptions, updatedSettings } from "./settings.js";
import { TypingPause } from "./typing-pause.js";
import { pathOfUri, uriOfPath } from "./uris.js";

/** Busy folders that hold nothing of the user's code. `.terraform/environment` names the workspace. */
const UNWATCHED = /[\\/](\.git|node_modules|\.terragrunt-cache|\.terraform[\\/](modules|providers))[\\/]/;

const LOOK_INTERVAL_MS = 1000;
/** In a large estate a look at the disk takes long, so it waits this many times as long for the next. */
const LOOK_BACKOFF = 100;

/** The state of one client's connection, and what each of its notifications does to that. */
export class Session {
  readonly engine: Engine;
  readonly documents: Documents;
  readonly diagnostics: Diagnostics;
  readonly checker: Checker;
  readonly failures: Failures;
  /** Whether the client asks for a code action's edit when the user picks it. */
  readonly resolvesEdits: boolean;
  readonly showsDisabledActions: boolean;
  /** Whether the client reports changes on disk. Otherwise each edit, and a timer, look at the files in use. */
  isWatching = false;
  readonly #findings: LatestFindings;
  readonly #publisher: Publisher;
  readonly #typing: TypingPause;
  readonly #headStart = new HeadStart(() => this.checker.refresh());
  #nextLook: NodeJS.Timeout | undefined;
  #settings = DEFAULT_SETTINGS;
  #folderUris: readonly string[];

  constructor(
    connection: Connection,
    host: Host,
    params: InitializeParams,
    rulePages: string,
    private readonly launch: EngineOptions,
  ) {
    const { capabilities, workspaceFolders, rootUri } = params;
    const sent = (sending: Promise<void>) =>
      void sending.catch((error: unknown) => this.failures.logBug("Sending", error));
    this.engine = new Engine(host);
    this.documents = new Documents(this.engine);
    this.diagnostics = new Diagnostics(this.documents, uriOfPath(rulePages, host.platform));
    this.failures = new Failures(
      (message) => host.log(message),
      (message) =>
        sent(
          connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message }),
        ),
    );
    this.#publisher = new Publisher(this.documents, this.diagnostics, (published) =>
      sent(connection.sendDiagnostics(published)),
    );
    this.#findings = new LatestFindings(this.engine, this.documents);
    this.checker = new Checker(this.engine, this.documents, this.#findings, this.#publisher, this.failures);
    this.resolvesEdits =
      !!capabilities?.textDocument?.codeAction?.resolveSupport?.properties?.includes("edit");
    this.showsDisabledActions = !!capabilities?.textDocument?.codeAction?.disabledSupport;
    this.#folderUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    this.#typing = new TypingPause(
      () => host.now(),
      () => this.checker.refresh(),
    );
    this.engine.charts.mayStartNetworkLoad = (load) => this.#typing.allows(load);
    this.engine.instances.maySkipUnlikelyCallers = () => this.#headStart.isRunning();
    this.engine.charts.prepare = prepareChart;
    this.engine.charts.onChange(() => this.checker.refresh());
    this.settingsChanged(params.initializationOptions);
    this.#keepLookingAtDisk(LOOK_INTERVAL_MS);
  }

  settingsChanged(sent: unknown): void {
    this.#settings = updatedSettings(this.#settings, sent);
    this.#configure();
  }

  foldersChanged({ added, removed }: WorkspaceFoldersChangeEvent): void {
    const kept = this.#folderUris.filter((uri) => !removed.some((folder) => folder.uri === uri));
    this.#folderUris = [...kept, ...added.map(({ uri }) => uri)];
    this.#configure();
  }

  /** Watchers cover only the workspace, so opening and saving always look at the disk. */
  opened(document: TextDocument): void {
    this.#lookAtDisk();
    this.engine.workspace.revalidateCallers();
    const open = this.documents.update(document);
    if (!open) return;
    this.#noteCaller(open.path);
    this.#publisher.repeat(document.uri);
    this.checker.refresh(open);
  }

  edited(document: TextDocument): void {
    this.#typing.edited();
    if (!this.isWatching) this.#lookAtDisk();
    const open = this.documents.update(document);
    if (open) this.checker.refresh(open);
  }

  saved(uri: string): void {
    const open = this.documents.focus(uri);
    if (!open) return;
    this.engine.changedOnDisk(open.path);
    this.#lookAtDisk();
    this.engine.workspace.revalidateCallers();
    this.checker.refresh(open);
  }

  closed(uri: string): void {
    this.documents.close(uri);
    this.checker.refresh();
  }

  filesChanged(uris: readonly string[]): void {
    const files = this.#pathsOf(uris).filter((file) => !UNWATCHED.test(file));
    const isRead = (file: string) => isTerraformFile(file) || this.engine.workspace.dependsOn(file);
    const read = new Set(files.filter(isRead));
    for (const file of files) {
      this.#noteCaller(file);
      if (read.has(file)) this.engine.changedOnDisk(file);
      else this.engine.charts.invalidate(file);
    }
    if (read.size > 0) this.checker.refresh();
  }

  end(): void {
    clearTimeout(this.#nextLook);
    this.checker.stop();
    this.#typing.stop();
    this.#headStart.stop();
    this.engine.charts.dispose();
  }

  #configure(): void {
    this.engine.configure(engineOptions(this.#settings, this.#pathsOf(this.#folderUris), this.launch));
    this.#findings.showsSyntaxErrors = this.#settings.syntaxErrors;
    this.checker.refresh();
  }

  /** Tells whether anything has changed. */
  #lookAtDisk(): boolean {
    const changed = this.engine.sources.revalidate();
    for (const file of changed) this.engine.charts.invalidate(file);
    return changed.length > 0;
  }

  #keepLookingAtDisk(delay: number): void {
    this.#nextLook = setTimeout(() => {
      if (this.isWatching) return;
      const start = this.engine.host.now();
      this.failures.answer("Looking for changes on disk", () => {
        if (this.documents.all.length > 0 && this.#lookAtDisk()) this.checker.refresh();
      });
      this.#keepLookingAtDisk(Math.max(LOOK_INTERVAL_MS, (this.engine.host.now() - start) * LOOK_BACKOFF));
    }, delay).unref();
  }

  /** The engine searches for callers once, so it must hear of folders that are new. */
  #noteCaller(file: string): void {
    if (isTerraformFile(file) && !UNWATCHED.test(file))
      this.engine.workspace.noteCallers([path.dirname(file)]);
  }

  #pathsOf(uris: readonly string[]): string[] {
    return uris.flatMap((uri) => pathOfUri(uri, this.engine.host.platform) ?? []);
  }
}
