import type { Connection, TextDocumentIdentifier } from "vscode-languageserver";
import { suggestedLayout, writeLayout } from "../../features/environment-setup.js";
import {
  ENVIRONMENTS_REQUEST,
  type ModuleEnvironments,
  WRITE_ENVIRONMENTS_REQUEST,
} from "../protocol/environments.js";
import { relatedModules } from "../related-modules.js";
import type { Session } from "../session.js";
import { uriOfPath } from "../uris.js";

export function serveEnvironments(
  connection: Connection,
  { engine, documents, failures, checker }: Session,
): void {
  const moduleOf = ({ uri }: TextDocumentIdentifier): string | undefined => {
    const document = documents.focus(uri);
    return document && relatedModules(engine, document)[0];
  };

  connection.onRequest(ENVIRONMENTS_REQUEST, (document: TextDocumentIdentifier): ModuleEnvironments => {
    const found = failures.answer("Listing environments", () => {
      const directory = moduleOf(document);
      if (directory === undefined) return undefined;
      const isConfigured = engine.configFor(directory).environments.length > 0;
      const names = isConfigured ? engine.instances.environmentNames(directory) : [];
      return { names, suggested: suggestedLayout(engine, directory) };
    });
    return found ?? { names: [] };
  });

  // A failure to write reaches the user as the request's error.
  connection.onRequest(WRITE_ENVIRONMENTS_REQUEST, async (document: TextDocumentIdentifier) => {
    const directory = moduleOf(document);
    const layout = directory === undefined ? undefined : suggestedLayout(engine, directory);
    if (directory === undefined || !layout) return null;
    const file = await writeLayout(engine, directory, layout);
    checker.refresh();
    return uriOfPath(file, engine.host.platform);
  });
}
