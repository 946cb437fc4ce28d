import type { ClientCapabilities, InlayHint, InlayHintParams } from "vscode-languageserver";
import { inlayHints } from "../../features/inlay-hints.js";
import { touches } from "../../text/source.js";
import { UPGRADE_CAPABILITY, UPGRADE_COMMAND, type UpgradePlace } from "../protocol/upgrade.js";
import type { Session } from "../session.js";
import { clientHas } from "./capabilities.js";
import { focusOn } from "./focus.js";

/** In a client that has the command, a hint's label starts the upgrade. */
export function hintsIn(
  session: Session,
  capabilities: ClientCapabilities | undefined,
  { textDocument: { uri }, range }: InlayHintParams,
): InlayHint[] {
  const focus = focusOn(session, uri);
  if (!focus) return [];
  const { view, file } = focus;
  const asked = { start: view.offsetAt(range.start), end: view.offsetAt(range.end) };
  const isLinked = clientHas(capabilities, UPGRADE_CAPABILITY);
  return inlayHints(focus.modules(), file)
    .filter(({ offset }) => touches(asked, offset))
    .map(({ offset, label }) => {
      const position = view.rangeOf({ start: offset, end: offset }).end;
      const place: UpgradePlace = { uri, position };
      const command = { title: "Upgrade the chart", command: UPGRADE_COMMAND, arguments: [place] };
      return { position, label: isLinked ? [{ value: label, command }] : label, paddingLeft: true };
    });
}
