import path from "node:path";
import type { ShowPath } from "../../features/places.js";
import { isInside, relativePath } from "../../host/paths.js";
import type { Span } from "../../text/source.js";
import type { CodePlace } from "../protocol/common.js";
import type { Session } from "../session.js";

export function workspaceFolders({ engine }: Session): string[] {
  return (engine.options.roots ?? []).map((root) => engine.sources.realPath(root));
}

/** Shows a path as the editor does: from its workspace folder, which is named where there are several. */
export function workspacePaths(session: Session): ShowPath {
  const folders = workspaceFolders(session);
  return (file) => {
    const folder = folders.find((each) => isInside(file, each));
    if (folder === undefined) return file;
    return relativePath(folders.length > 1 ? path.dirname(folder) : folder, file) || ".";
  };
}

export function codePlaceOf({ documents }: Session, span: Span): CodePlace {
  const [view] = documents.viewsOf(span.file);
  return { uri: view.uri, position: view.rangeOf(span).start };
}
