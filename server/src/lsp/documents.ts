import path from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CONFIG_FILE_NAME } from "../engine/config.js";
import type { Engine } from "../engine/engine.js";
import type { SourceFile } from "../text/source.js";
import { pathOfUntitled } from "./untitled.js";
import { pathOfUri, uriOfPath } from "./uris.js";
import { View } from "./view.js";

export interface OpenDocument {
  readonly view: View;
  /** As the client spells it, which decides the module of a symlinked file. */
  readonly path: string;
  readonly realPath: string;
}

/** The client's open files. The engine knows files by real path, and the client by the URI that it opened. */
export class Documents {
  readonly #open = new Map<string, OpenDocument>();
  readonly #closedViews = new WeakMap<SourceFile, View>();

  constructor(private readonly engine: Engine) {}

  get all(): OpenDocument[] {
    return [...this.#open.values()];
  }

  /** Takes an opened or changed document. Those that are neither files nor untitled code are left alone. */
  update(document: TextDocument): OpenDocument | undefined {
    const file = pathOfUri(document.uri, this.engine.host.platform) ?? pathOfUntitled(document);
    if (file === undefined) return undefined;
    const realPath = this.#open.get(document.uri)?.realPath ?? this.engine.sources.realPath(file);
    const open = { view: new View(document), path: file, realPath };
    this.#open.set(document.uri, open);
    this.#overlay(open);
    return open;
  }

  close(uri: string): void {
    const closed = this.#open.get(uri);
    if (!closed) return;
    this.#open.delete(uri);
    const twin = this.all.find(({ realPath }) => realPath === closed.realPath);
    if (twin) this.#overlay(twin);
    else this.engine.setUnsavedText(closed.realPath, undefined);
  }

  /** The document of a request. Where one file is open under two URIs, its text now counts. */
  focus(uri: string): OpenDocument | undefined {
    const open = this.#open.get(uri);
    if (open) this.#overlay(open);
    return open;
  }

  /** Each open document that shows exactly this text, or else the file under a URI of its own. */
  viewsOf(file: SourceFile): [View, ...View[]] {
    const [first, ...others] = this.all
      .filter(({ realPath, view }) => realPath === file.path && view.text === file.text)
      .map(({ view }) => view);
    if (first) return [first, ...others];
    let view = this.#closedViews.get(file);
    if (!view) {
      const uri = uriOfPath(this.#asClientSpells(file.path), this.engine.host.platform);
      this.#closedViews.set(file, (view = new View(TextDocument.create(uri, "", 0, file.text))));
    }
    return [view];
  }

  #overlay({ realPath, view }: OpenDocument): void {
    // A config counts once it is saved: half-typed, it would be reported at each key.
    if (path.basename(realPath) !== CONFIG_FILE_NAME) this.engine.setUnsavedText(realPath, view.text);
  }

  /** In a project opened through a symlink, the real path would open as a second copy of the file. */
  #asClientSpells(file: string): string {
    const { sources, options } = this.engine;
    for (const folder of [...(options.roots ?? []), ...this.all.map((open) => path.dirname(open.path))]) {
      const candidate = path.resolve(folder, path.relative(sources.realPath(folder), file));
      if (candidate !== file && sources.realPath(candidate) === file) return candidate;
    }
    return file;
  }
}
