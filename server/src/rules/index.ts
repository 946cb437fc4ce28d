// To add a rule, add its line to list.ts.
import { mindingCircumstances } from "./circumstances.js";
import * as listed from "./list.js";
import { type Rule, SEVERITIES } from "./rule.js";

/** The most severe first, then by id. Findings that start at the same place come in this order. */
export const RULES: readonly Rule[] = Object.values(listed)
  .map(mindingCircumstances)
  .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || (a.id < b.id ? -1 : 1));

const RULES_BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export function findRule(id: string): Rule | undefined {
  return RULES_BY_ID.get(id);
}
