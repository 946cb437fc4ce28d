import { isDeepStrictEqual } from "node:util";
import { parse as parseWithHashiCorp } from "@cdktf/hcl2json";
import type { Body, Expression } from "../../server/src/hcl/ast.js";
import { keyName, literalString } from "../../server/src/hcl/query.js";
import { parse } from "./show.js";

export interface Comparison {
  readonly isValid: boolean;
  readonly differences: string[];
  blocks: number;
  literals: number;
}

/** Compares validity, blocks, attribute names and literal values with hcl2json. */
export async function compareWithHashiCorp(text: string): Promise<Comparison> {
  const { body, errors } = parse(text);
  const comparison: Comparison = { isValid: errors.length === 0, differences: [], blocks: 0, literals: 0 };
  let json: unknown;
  let rejection: string | undefined;
  try {
    json = await parseWithHashiCorp("main.tf", text);
  } catch (error) {
    if (!String(error).includes("convert to HCL:")) rejection = String(error);
  }
  if (comparison.isValid && rejection) comparison.differences.push(`only hcl2json rejects: ${rejection}`);
  if (errors[0] && !rejection) comparison.differences.push(`only hcl2json accepts: ${errors[0].message}`);
  if (comparison.isValid && json) compareBody(body, json, comparison);
  return comparison;
}

function compareBody({ attributes, blocks }: Body, json: unknown, comparison: Comparison): void {
  const names = [...attributes.map(({ name }) => name.text), ...blocks.map(({ type }) => type.text)];
  compare([...new Set(names)].toSorted(), Object.keys(json ?? {}).toSorted(), comparison);
  for (const { name, value } of attributes) compareValue(value, member(json, name.text), comparison);

  const groups = new Map<unknown, Body[]>();
  for (const { type, labels, body } of blocks) {
    // hcl2json drops a block that is named like an attribute.
    if (attributes.some(({ name }) => name.text === type.text)) continue;
    const list = [type, ...labels].reduce((parent, { text }) => member(parent, text), json);
    groups.set(list, [...(groups.get(list) ?? []), body]);
  }
  for (const [list, bodies] of groups) {
    compare(bodies.length, member(list, "length"), comparison);
    comparison.blocks += bodies.length;
    for (const [index, body] of bodies.entries()) compareBody(body, member(list, index), comparison);
  }
}

function compareValue(value: Expression, json: unknown, comparison: Comparison): void {
  if (value.kind === "tuple") {
    compare(value.items.length, member(json, "length"), comparison);
    for (const [index, item] of value.items.entries()) compareValue(item, member(json, index), comparison);
  } else if (value.kind === "object") {
    for (const [key, item] of new Map(value.items.map((item) => [keyName(item.key), item.value]))) {
      if (key !== undefined) compareValue(item, member(json, key), comparison);
    }
  } else if (value.kind === "literal") {
    comparison.literals++;
    compare(value.value, json, comparison);
  } else if (literalString(value) !== undefined) {
    comparison.literals++;
    // hcl2json writes a literal `${` in its escaped form.
    const unescape = (text: unknown) => String(text).replace(/([$%])\1+\{/g, "$1{");
    compare(unescape(literalString(value)?.normalize()), unescape(json), comparison);
  }
}

function compare(ours: unknown, theirs: unknown, { differences }: Comparison): void {
  if (!isDeepStrictEqual(ours, theirs))
    differences.push(`${JSON.stringify(ours)} ≠ ${JSON.stringify(theirs)}`);
}

function member(parent: unknown, key: string | number): unknown {
  return typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined;
}
