import type { ClientCapabilities } from "vscode-languageserver";
import { asFields } from "../../text/json.js";

/** Whether a client has one of tfhelm's own additions to the protocol. */
export function clientHas(capabilities: ClientCapabilities | undefined, name: string): boolean {
  return asFields(capabilities?.experimental)[name] === true;
}
