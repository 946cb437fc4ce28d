import type { HelmModule } from "../../helm/module.js";
import type { SourceFile } from "../../text/source.js";
import type { Session } from "../session.js";
import type { View } from "../view.js";

/** The document of a request, and the modules that can have to do with it. */
export interface Focus {
  readonly view: View;
  readonly file: SourceFile;
  readonly directories: readonly string[];
  modules(): HelmModule[];
}

export function focusOn({ engine, documents, checker }: Session, uri: string): Focus | undefined {
  const document = documents.focus(uri);
  const read = document && engine.sources.read(document.realPath);
  if (!document || read?.status !== "read") return undefined;
  const directories = checker.modulesOf(document);
  return {
    view: document.view,
    file: read.source,
    directories,
    modules: () => directories.flatMap((directory) => engine.helmModules(directory)),
  };
}
