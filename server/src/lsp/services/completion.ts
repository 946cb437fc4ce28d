import { setTimeout as delay } from "node:timers/promises";
import {
  type CancellationToken,
  type ClientCapabilities,
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  type CompletionList,
  type CompletionOptions,
  type CompletionParams,
  InsertTextFormat,
} from "vscode-languageserver";
import { complete } from "../../features/completion/completion.js";
import type { Completion } from "../../features/completion/item.js";
import { textOf } from "../../text/source.js";
import type { Session } from "../session.js";
import { focusOn } from "./focus.js";

/** Editors do not ask by themselves inside a string, or after a character that ends a word. */
export const COMPLETION_OPTIONS: CompletionOptions = { triggerCharacters: ['"', ".", "/"] };

/** A list cannot be added to once it shows, so the answer waits a little for a chart that is on its way. */
const WAITS_FOR_CHART = 10;
const WAIT_MS = 200;

const KINDS: Record<Completion["kind"], CompletionItemKind> = {
  map: CompletionItemKind.Struct,
  key: CompletionItemKind.Property,
  annotation: CompletionItemKind.Constant,
  value: CompletionItemKind.EnumMember,
  chart: CompletionItemKind.Module,
  version: CompletionItemKind.Value,
};

export async function completionAt(
  session: Session,
  capabilities: ClientCapabilities | undefined,
  params: CompletionParams,
  token: CancellationToken,
): Promise<CompletionList | undefined> {
  const textNow = () => session.documents.focus(params.textDocument.uri)?.view.text;
  const asked = textNow();
  for (let waits = 0; ; waits++) {
    const list = session.failures.answer("Completion", () => listAt(session, capabilities, params));
    if (!list?.isIncomplete || list.items.length > 0 || waits === WAITS_FOR_CHART) return list;
    await delay(WAIT_MS);
    if (token.isCancellationRequested || textNow() !== asked) return list;
  }
}

function listAt(
  session: Session,
  capabilities: ClientCapabilities | undefined,
  params: CompletionParams,
): CompletionList | undefined {
  const focus = focusOn(session, params.textDocument.uri);
  if (!focus) return undefined;
  const { view, file, directories } = focus;
  const found = complete(session.engine, directories, { file, offset: view.offsetAt(params.position) });
  const client = capabilities?.textDocument?.completion?.completionItem;
  const items = found.items.map((item, index): CompletionItem => {
    const { label, kind, detail, markdown, isDeprecated, range, text } = item;
    const snippet = client?.snippetSupport && kind === "annotation" ? snippetOf(text) : undefined;
    return {
      label,
      kind: KINDS[kind],
      // Editors match what is typed, which in a `set` name may hold escapes.
      filterText: textOf(file.span(range)).includes("\\") ? text : label,
      sortText: String(index).padStart(5, "0"),
      textEdit: { range: view.rangeOf(range), newText: snippet ?? text },
      ...(snippet && { insertTextFormat: InsertTextFormat.Snippet }),
      ...(detail && (client?.labelDetailsSupport ? { labelDetails: { description: detail } } : { detail })),
      ...(markdown && { documentation: { kind: "markdown", value: markdown } }),
      ...(isDeprecated && { tags: [CompletionItemTag.Deprecated] }),
    };
  });
  return { isIncomplete: found.isPending, items };
}

/** Makes a field of the `{port}` or `{name}` in an annotation's key. */
function snippetOf(text: string): string | undefined {
  if (!text.includes("{")) return undefined;
  let fields = 0;
  return text.replace(/[\\$]/g, "\\$&").replace(/\{(\w+)\}/g, (_, name: string) => `\${${++fields}:${name}}`);
}
