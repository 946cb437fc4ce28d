import { isSecretText } from "../knowledge/secret-names.js";
import { toText } from "../terraform/values/convert.js";
import { deepMarks, knownString } from "../terraform/values/inspect.js";
import { withMarks } from "../terraform/values/make.js";
import { hasMark, Mark, type Marks } from "../terraform/values/marks.js";
import type { Text } from "../terraform/values/text.js";
import type { SetEntry } from "./set/entry.js";
import { parseSetName, stepOf } from "./set/name.js";
import type { MapNode, ValuesNode, ValuesPath } from "./values/node.js";

const CONCEALED = Mark.sensitive | Mark.concealed;

/** Marks the values that look like secrets, so that whatever hides sensitive values hides these too. */
export function concealEntries(entries: readonly SetEntry[]): SetEntry[] {
  return entries.map((entry) => {
    const text = toText(entry.value);
    if (!text || deepMarks(entry.value) & Mark.sensitive) return entry;
    const isSecret = isSecretText(entryLabel(entry, entries), text.chars);
    return isSecret ? { ...entry, value: withMarks(entry.value, CONCEALED) } : entry;
  });
}

/** The same for a document. What holds no secret is not copied. */
export function concealMap(map: MapNode, path: ValuesPath = []): MapNode {
  let members;
  for (const [name, member] of map.members) {
    const node = concealNode(member.node, memberLabel(map, path, name));
    if (node !== member.node) (members ??= new Map(map.members)).set(name, { ...member, node });
  }
  return members ? { ...map, members } : map;
}

function concealNode(node: ValuesNode, label: ValuesPath): ValuesNode {
  if (node.kind === "map") return concealMap(node, label);
  if (node.kind === "list") {
    const items = node.items.map((item, index) => concealNode(item, [...label, index]));
    return items.some((item, index) => item !== node.items[index]) ? { ...node, items } : node;
  }
  const chars = node.kind === "scalar" ? String(node.value) : node.text.chars;
  if (hasMark(node, Mark.sensitive) || !isSecretText(label, chars)) return node;
  const text = node.text?.withMarks(CONCEALED);
  return { ...node, marks: node.marks | CONCEALED, ...(text && { text }) };
}

/** The path that tells what a member is. That of `{ name: DB_PASSWORD, value: … }` is its name. */
export function memberLabel(map: MapNode, path: ValuesPath, key: string): ValuesPath {
  const name = key === "value" ? map.members.get("name")?.node : undefined;
  return name?.kind === "scalar" && typeof name.value === "string" ? [name.value] : [...path, key];
}

/** The same for an entry, among the others of its release. */
export function entryLabel({ name }: SetEntry, entries: readonly SetEntry[]): ValuesPath {
  const sibling = name.chars.endsWith("].value") ? name.chars.replace(/value$/, "name") : undefined;
  const given = sibling && knownString(entries.find((other) => other.name.chars === sibling)?.value);
  if (given) return [given];
  return parseSetName(name).map(stepOf);
}

/** Whether Terraform itself has the mark, as opposed to tfhelm going by the look. */
export function isDeclaredSensitive(marks: Marks): boolean {
  return (marks & CONCEALED) === Mark.sensitive;
}

/** Each stretch of sensitive runs, with the rest of the words that it starts and ends in. */
export function secretParts(text: Text): string[] {
  if (!hasMark(text, Mark.sensitive)) return [];
  const stretches: { start: number; end: number }[] = [];
  for (const [start, run] of text.entries()) {
    if (!isDeclaredSensitive(run.marks)) continue;
    const earlier = stretches.at(-1)?.end === start ? stretches.pop() : undefined;
    stretches.push({ start: earlier?.start ?? start, end: start + run.text.length });
  }
  const isInWord = (offset: number) => /[\p{L}\p{N}]/u.test(text.chars.charAt(offset));
  return stretches.map(({ start, end }) => {
    if (start === end) return "";
    while (isInWord(start) && isInWord(start - 1)) start--;
    while (isInWord(end - 1) && isInWord(end)) end++;
    return text.chars.slice(start, end);
  });
}

/** The text that a scalar or unknown node was read from, however it is written. */
export function sourceTextOf(node: ValuesNode): Text | undefined {
  if (node.kind === "list" || node.kind === "map") return undefined;
  return node.text ?? (node.from && toText(node.from));
}
