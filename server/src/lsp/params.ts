import { isFields } from "../text/json.js";
import { ENVIRONMENTS_REQUEST, WRITE_ENVIRONMENTS_REQUEST } from "./protocol/environments.js";
import { EXPLAIN_REQUEST } from "./protocol/explain.js";
import { MIGRATION_REQUEST } from "./protocol/migration.js";
import { UPGRADE_CHOICES_REQUEST, UPGRADE_PREVIEW_REQUEST } from "./protocol/upgrade.js";
import { RELEASE_INSTANCES_REQUEST, RENDER_REQUEST, VALUES_PREVIEW_REQUEST } from "./protocol/values.js";

/** Says what is wrong with a value, which `name` names. Ajv would take longer to load than the server to start. */
type Shape = (value: unknown, name: string) => string | undefined;

/** A sentence that names the field at fault. Only what the server reads is required, and other fields may be there. */
export function faultInParams(method: string, params: unknown): string | undefined {
  const fault = SHAPES.get(method)?.(params, "params");
  return fault && `${method}: ${fault}.`;
}

const text = satisfying("a string", (value) => typeof value === "string");
const flag = satisfying("true or false", (value) => typeof value === "boolean");
// LSP asks for no sign, but some clients say "the end of the line" with -1, and positions are clamped anyway.
const integer = satisfying("an integer", Number.isInteger);

const position = object({ line: integer, character: integer });
const range = object({ start: position, end: position });
const withUri = object({ uri: text });
const inDocument = object({ textDocument: withUri });
const atPosition = object({ textDocument: withUri, position });

const releaseBlock = { folder: text, name: text };
const previewTarget = object({
  ...releaseBlock,
  address: optional(text),
  root: optional(text),
  environment: optional(text),
  isBare: optional(flag),
});

const migrationTarget: Shape = (value, name) =>
  object({ scope: oneOf("file", "module", "workspace") })(value, name) ??
  (isFields(value) && value["scope"] === "workspace" ? undefined : withUri(value, name));

const SHAPES: ReadonlyMap<string, Shape> = new Map(
  Object.entries({
    initialize: object({
      rootUri: optional(text),
      workspaceFolders: optional(listOf(withUri)),
      capabilities: object({}),
    }),
    "textDocument/didOpen": object({ textDocument: object({ uri: text, text }) }),
    "textDocument/didChange": object({
      textDocument: object({ uri: text, version: integer }),
      contentChanges: listOf(object({ text, range: optional(range) })),
    }),
    "textDocument/didSave": inDocument,
    "textDocument/didClose": inDocument,
    "workspace/didChangeConfiguration": object({}),
    "workspace/didChangeWatchedFiles": object({ changes: listOf(withUri) }),
    "workspace/didChangeWorkspaceFolders": object({
      event: object({ added: listOf(withUri), removed: listOf(withUri) }),
    }),
    "textDocument/hover": atPosition,
    "textDocument/completion": atPosition,
    "textDocument/definition": atPosition,
    "textDocument/codeLens": inDocument,
    "textDocument/inlayHint": object({ textDocument: withUri, range }),
    "textDocument/codeAction": object({
      textDocument: withUri,
      range,
      context: optional(object({ only: optional(listOf(text)) })),
    }),
    "codeAction/resolve": object({
      title: text,
      data: optional(
        object({
          uri: text,
          rule: optional(text),
          unattended: optional(flag),
          move: optional(object({ start: integer, end: integer })),
        }),
      ),
    }),
    [ENVIRONMENTS_REQUEST]: withUri,
    [WRITE_ENVIRONMENTS_REQUEST]: withUri,
    [EXPLAIN_REQUEST]: object({ output: text, document: optional(text) }),
    [MIGRATION_REQUEST]: migrationTarget,
    [UPGRADE_CHOICES_REQUEST]: object({ uri: text, position }),
    [UPGRADE_PREVIEW_REQUEST]: object({ uri: text, position, chart: text, version: text }),
    [RELEASE_INSTANCES_REQUEST]: object(releaseBlock),
    [VALUES_PREVIEW_REQUEST]: previewTarget,
    [RENDER_REQUEST]: previewTarget,
  }),
);

function satisfying(expected: string, holds: (value: unknown) => boolean): Shape {
  return (value, name) => (holds(value) ? undefined : complaint(value, name, expected));
}

function oneOf(...choices: readonly string[]): Shape {
  const expected = `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`;
  return satisfying(expected, (value) => choices.some((choice) => choice === value));
}

function optional(shape: Shape): Shape {
  return (value, name) => (value === undefined || value === null ? undefined : shape(value, name));
}

function object(fields: Readonly<Record<string, Shape>>): Shape {
  return (value, name) =>
    isFields(value)
      ? Object.entries(fields)
          .map(([key, shape]) => shape(value[key], `${name}.${key}`))
          .find(Boolean)
      : complaint(value, name, "an object");
}

function listOf(shape: Shape): Shape {
  return (value, name) =>
    Array.isArray(value)
      ? value.map((item, index) => shape(item, `${name}[${index}]`)).find(Boolean)
      : complaint(value, name, "an array");
}

/** Without the value itself, which can be a document's text. */
function complaint(value: unknown, name: string, expected: string): string {
  return `${name} ${value === undefined ? "is missing, and must" : "must"} be ${expected}`;
}
