import { chartVersionUnpinned } from "./chart/chart-version-unpinned.js";
import { aksResourceGroupAnnotation } from "./cloud/aks-resource-group-annotation.js";
import { setNameEscaping } from "./set/set-name-escaping.js";
import type { Rule } from "./rule.js";
import { syntaxError } from "./terraform/syntax-error.js";
import { unreadableFile } from "./terraform/unreadable-file.js";

export const RULES: readonly Rule[] = [
  syntaxError,
  unreadableFile,
  setNameEscaping,
  chartVersionUnpinned,
  aksResourceGroupAnnotation,
];

export function findRule(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
