import { URI, Utils } from "vscode-uri";

// As much of the editor's API as the client uses. vitest.config.ts puts it in the place of "vscode".

export interface FakeDocument {
  uri: URI;
  languageId: string;
}

type Listener = (event: unknown) => void;

const freshEditor = () => ({
  documents: [] as FakeDocument[],
  extensions: [] as string[],
  settings: {} as Record<string, unknown>,
  trusted: true,
  commands: new Map<string, (...args: unknown[]) => unknown>(),
  listeners: [] as { event: string; listener: Listener }[],
});

export let editor = freshEditor();

export function resetEditor() {
  editor = freshEditor();
}

export function fire(event: string, value?: unknown) {
  for (const entry of editor.listeners) if (entry.event === event) entry.listener(value);
}

export function openDocument(path: string, languageId = "plaintext") {
  const document = { uri: URI.file(path), languageId };
  editor.documents.push(document);
  fire("open", document);
  return document;
}

const on = (event: string) => (listener: Listener) => editor.listeners.push({ event, listener });

export const Disposable = { from: () => ({}) };

export const Uri = { from: (parts: { scheme: string }) => URI.from(parts), joinPath: Utils.joinPath };

export const commands = {
  registerCommand: (id: string, run: () => unknown) => editor.commands.set(id, run),
  executeCommand: (id: string, ...args: unknown[]) => editor.commands.get(id)?.(...args),
};

export const extensions = {
  getExtension: (id: string) => editor.extensions.find((installed) => installed === id),
  onDidChange: on("extensions"),
};

export const languages = {
  setTextDocumentLanguage(document: FakeDocument, languageId: string) {
    document.languageId = languageId;
    fire("open", document);
  },
};

export const workspace = {
  get textDocuments() {
    return editor.documents;
  },
  get isTrusted() {
    return editor.trusted;
  },
  getConfiguration: () => ({ get: (key: string, fallback: unknown) => editor.settings[key] ?? fallback }),
  onDidOpenTextDocument: on("open"),
  onDidChangeConfiguration: on("configuration"),
  onDidGrantWorkspaceTrust: on("trust"),
};
