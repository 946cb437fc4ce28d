import { type Disposable, languages, Uri, type ViewColumn, window, workspace } from "vscode";

/** package.json makes its long lines wrap, since a report shares the window with the code. */
const REPORT_LANGUAGE = "tfhelm-report";

/** Texts that do not change once they are shown. */
export class ReadOnlyDocuments implements Disposable {
  private readonly texts: string[] = [];
  private readonly registration: Disposable;

  constructor(private readonly scheme: string) {
    this.registration = workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: ({ query }) => this.texts[Number(query)],
    });
  }

  /** The path's last part is the tab's title. */
  add(path: string, text: string): Uri {
    return Uri.from({ scheme: this.scheme, path, query: String(this.texts.push(text) - 1) });
  }

  dispose(): void {
    this.registration.dispose();
  }
}

/** Opens prose next to the code, which keeps the focus. */
export async function showReport(uri: Uri, viewColumn: ViewColumn): Promise<void> {
  const document = await workspace.openTextDocument(uri);
  await languages.setTextDocumentLanguage(document, REPORT_LANGUAGE);
  await window.showTextDocument(document, { viewColumn, preserveFocus: true, preview: false });
}
