import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver";
import type { Finding } from "../engine/finding.js";
import type { Diagnostics } from "./diagnostics.js";
import type { Documents } from "./documents.js";

interface Publication {
  readonly realPath: string;
  readonly params: PublishDiagnosticsParams;
}

/** Pushes diagnostics where they or their document changed, and clears those that are gone. */
export class Publisher {
  readonly #sent = new Map<string, { readonly realPath: string; readonly json: string }>();

  constructor(
    private readonly documents: Documents,
    private readonly diagnostics: Diagnostics,
    private readonly send: (params: PublishDiagnosticsParams) => void,
  ) {}

  /** Files in `unsettled` keep what they have, since more is about to be known. */
  publish(findings: readonly Finding[], unsettled: ReadonlySet<string>): void {
    const current = this.#publicationsOf(findings.filter(({ at }) => !unsettled.has(at.file.path)));
    for (const [uri, { realPath }] of this.#sent) {
      if (current.has(uri) || unsettled.has(realPath)) continue;
      this.#sent.delete(uri);
      this.send({ uri, diagnostics: [] });
    }
    for (const [uri, { realPath, params }] of current) {
      if (unsettled.has(realPath)) continue;
      const json = JSON.stringify(params);
      if (json === this.#sent.get(uri)?.json) continue;
      this.#sent.set(uri, { realPath, json });
      this.send(params);
    }
  }

  /** Makes the next `publish` send a document's diagnostics even if they are the same. */
  repeat(uri: string): void {
    const sent = this.#sent.get(uri);
    if (sent) this.#sent.set(uri, { ...sent, json: "" });
  }

  #publicationsOf(findings: readonly Finding[]): Map<string, Publication> {
    const publications = new Map<string, Publication>();
    for (const { realPath, view } of this.documents.all) {
      const { uri, version } = view.document;
      publications.set(uri, { realPath, params: { uri, version, diagnostics: [] } });
    }
    for (const finding of findings) {
      for (const view of this.documents.viewsOf(finding.at.file)) {
        const diagnostics: Diagnostic[] = [];
        const publication = publications.get(view.uri) ?? {
          realPath: finding.at.file.path,
          params: { uri: view.uri, diagnostics },
        };
        publication.params.diagnostics.push(this.diagnostics.of(finding, view));
        publications.set(view.uri, publication);
      }
    }
    return publications;
  }
}
