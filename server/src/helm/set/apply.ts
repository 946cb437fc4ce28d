import { Mark } from "../../terraform/values/marks.js";
import { readYaml } from "../values/from-yaml.js";
import type { MapNode, ValuesNode } from "../values/node.js";
import type { SetLine } from "./line.js";
import { hasUnknownOrder } from "./order.js";
import type { EntryError, EntryOutcome } from "./outcome.js";
import { MAX_STEPS, readStatements } from "./statements.js";
import { Draft, StatementWriter } from "./writer.js";

export interface Applied {
  readonly root: MapNode;
  readonly outcome: EntryOutcome;
}

/** Gives the tree after one entry. After an error it holds what could be read, though the provider stops. */
export function applyLine(root: MapNode, line: SetLine, draft = new Draft()): Applied {
  if (line.isLiteral) return applyLiteral(root, line);
  const statements = readStatements(line);
  const assignments = [];
  let error: EntryError | undefined;
  let lost = false;
  let limit: string | undefined;
  for (const statement of statements) {
    const writer = new StatementWriter(line, statement, draft);
    root = writer.write(root);
    if (writer.assignment) assignments.push(writer.assignment);
    error ??= writer.error;
    lost ||= writer.lost;
    limit ??= statement.steps.length > MAX_STEPS ? `${MAX_STEPS} levels in a set name` : writer.limit;
  }
  const commas = statements.flatMap((statement) => statement.comma ?? []);
  return { root, outcome: { assignments, commas, error, lost, limit, orderUnknown: hasUnknownOrder(line) } };
}

/** The provider reads `NAME: VALUE` as YAML, and stores what it finds at NAME under the unsplit name. */
function applyLiteral(root: MapNode, line: SetLine): Applied {
  const { entry, value, text } = line;
  const nothing = { assignments: [], commas: [] };
  if (!entry.name.isKnown) return { root: { ...root, open: true }, outcome: nothing };
  const range = { start: line.valueStart, end: text.length };
  const trace = { input: entry, span: line.spanOf(range), marks: value.marks };
  const reading = readYaml(text, { ...trace, marks: value.marks & Mark.sensitive });
  if (reading.error?.code === "syntax") {
    const complaint = `error converting YAML to JSON: ${reading.error.message}`;
    return { root, outcome: { ...nothing, error: line.error("invalid-literal", range, complaint) } };
  }
  const name = entry.name.chars;
  const found = reading.node?.kind === "map" ? reading.node.members.get(name)?.node : reading.node;
  const fallback: ValuesNode =
    reading.node && value.isKnown
      ? { kind: "scalar", value: null, ...trace }
      : { kind: "unknown", text: value, holes: value.holes, ...trace };
  const node = { ...(found ?? fallback), from: entry.value, overrode: root.members.get(name)?.node };
  const members = new Map(root.members).set(name, { key: entry.name, node });
  return { root: { ...root, members }, outcome: { assignments: [{ path: [name], node }], commas: [] } };
}
