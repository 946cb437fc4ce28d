import type { CodeLens, CodeLensParams } from "vscode-languageserver";
import { remoteHelmCalls } from "../../helm/unread-calls.js";
import { type ReleaseBlock, RENDER_COMMAND, SHOW_VALUES_COMMAND } from "../protocol/values.js";
import { ownModule } from "../related-modules.js";
import type { Session } from "../session.js";
import { uriOfPath } from "../uris.js";
import { blockName, usersBlockOf } from "./release-blocks.js";

/** From syntax alone where possible, since editors ask after every key. */
export function codeLenses({ engine, documents }: Session, { textDocument }: CodeLensParams): CodeLens[] {
  const document = documents.focus(textDocument.uri);
  const directory = document && ownModule(engine, document);
  if (!document || directory === undefined) return [];
  const folder = uriOfPath(directory, engine.host.platform);
  const module = engine.workspace.module(directory);
  const hasInstalled =
    remoteHelmCalls(module).length > 0 || engine.instances.installedHelmKeys(directory).length > 0;
  const calls = hasInstalled
    ? engine.helmModules(directory).flatMap(({ releases }) => releases.map(usersBlockOf))
    : [];
  return [...new Set([...module.declarations("resource", "helm_release"), ...calls])]
    .filter(({ file }) => file.path === document.realPath)
    .flatMap((declaration) => {
      const block: ReleaseBlock = { folder, name: blockName(declaration) };
      const range = document.view.rangeOf(declaration.block.type);
      return [
        { range, command: { title: "Show values", command: SHOW_VALUES_COMMAND, arguments: [block] } },
        { range, command: { title: "Render manifests", command: RENDER_COMMAND, arguments: [block] } },
      ];
    });
}
