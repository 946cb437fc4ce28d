import { chartVersionUnpinned } from "./chart/chart-version-unpinned.js";
import { aksResourceGroupAnnotation } from "./cloud/aks-resource-group-annotation.js";
import { setNameEscaping } from "./set/set-name-escaping.js";
import type { Rule } from "./rule.js";
import { setConflict } from "./set/set-conflict.js";
import { setDuplicate } from "./set/set-duplicate.js";
import { setListIndex } from "./set/set-list-index.js";
import { setNameEquals } from "./set/set-name-equals.js";
import { setNameInvalid } from "./set/set-name-invalid.js";
import { setOverridesValue } from "./set/set-overrides-value.js";
import { setType } from "./set/set-type.js";
import { setValueBackslash } from "./set/set-value-backslash.js";
import { setValueBrace } from "./set/set-value-brace.js";
import { setValueCollection } from "./set/set-value-collection.js";
import { setValueComma } from "./set/set-value-comma.js";
import { setValueNull } from "./set/set-value-null.js";
import { valueNeedsString } from "./values/value-needs-string.js";
import { syntaxError } from "./terraform/syntax-error.js";
import { unreadableFile } from "./terraform/unreadable-file.js";

export const RULES: readonly Rule[] = [
  syntaxError,
  unreadableFile,
  setNameEscaping,
  setNameEquals,
  setNameInvalid,
  setListIndex,
  setValueComma,
  setValueBrace,
  setValueBackslash,
  setValueCollection,
  setValueNull,
  setType,
  setDuplicate,
  setConflict,
  setOverridesValue,
  valueNeedsString,
  chartVersionUnpinned,
  aksResourceGroupAnnotation,
];

export function findRule(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
