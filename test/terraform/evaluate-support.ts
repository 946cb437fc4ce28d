import { parseExpression } from "../../server/src/hcl/parse.js";
import { nodeFiles } from "../../server/src/host/node-files.js";
import type { Limits } from "../../server/src/terraform/evaluate/budget.js";
import { evaluate } from "../../server/src/terraform/evaluate/evaluate.js";
import { Budget, type Scope } from "../../server/src/terraform/evaluate/scope.js";
import { readType } from "../../server/src/terraform/evaluate/type.js";
import { Sources } from "../../server/src/terraform/sources.js";
import { convert, isEmpty, toText } from "../../server/src/terraform/values/convert.js";
import { failuresIn } from "../../server/src/terraform/values/inspect.js";
import { unknownValue, withMarks } from "../../server/src/terraform/values/make.js";
import { hasMark, Mark } from "../../server/src/terraform/values/marks.js";
import type { Text } from "../../server/src/terraform/values/text.js";
import type { Value } from "../../server/src/terraform/values/value.js";
import { SourceFile, textOf } from "../../server/src/text/source.js";
import { folderWith } from "../support/folder.js";
import { plain } from "./function-support.js";

export { plain };

export interface Setting {
  /** Names with their expressions, each of which sees the names before it. */
  readonly locals?: Record<string, string>;
  /** The same, marked as the default of a variable is. */
  readonly defaults?: Record<string, string>;
  readonly values?: Record<string, Value>;
  readonly files?: Record<string, string | Uint8Array>;
  readonly limits?: Partial<Limits>;
  /** A type constraint to convert the result to. */
  readonly type?: string;
}

/** Evaluates an expression, in which the name `unknown` is an unknown. */
export function run(text: string, setting: Setting = {}): Value {
  const names = new Map(Object.entries(setting.values ?? {}));
  const scope: Scope = {
    resolve([name = ""], at) {
      const value = name === "unknown" ? unknownValue(at) : names.get(name);
      return value && { value, consumed: 1 };
    },
    workingDirectory: setting.files ? folderWith(setting.files) : import.meta.dirname,
    files: new Sources(nodeFiles),
    budget: new Budget(setting.limits),
  };
  for (const [name, source] of Object.entries(setting.defaults ?? {})) {
    const value = evaluate(...parsed(source), scope);
    names.set(name, withMarks(value, isEmpty(value) ? Mark.assumed | Mark.placeholder : Mark.assumed));
  }
  for (const [name, source] of Object.entries(setting.locals ?? {})) {
    names.set(name, evaluate(...parsed(source), scope));
  }
  const value = evaluate(...parsed(text), scope);
  return setting.type ? convert(value, readType(...parsed(setting.type), scope)) : value;
}

function parsed(text: string) {
  const file = new SourceFile("main.tf", text);
  const { expression, errors } = parseExpression(file);
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  return [expression, file] as const;
}

export function textIn(value: Value): Text {
  const text = toText(value);
  if (!text) throw new Error(`a ${value.kind} has no text`);
  return text;
}

/** The file and the source text that a part of a string comes from. */
export function sourceOf(value: Value, part: string): string | undefined {
  const text = textIn(value);
  const start = text.chars.indexOf(part);
  const span = start < 0 ? undefined : text.slice(start, start + part.length).runAt(0)?.span;
  return span && `${span.file.path.replace(/.*[\\/]/, "")}: ${textOf(span)}`;
}

export function masked(value: Value): string {
  return textIn(value)
    .runs.map((each) => (hasMark(each, Mark.sensitive) ? "*".repeat(each.text.length) : each.text))
    .join("");
}

export function failures(value: Value): string[] {
  return failuresIn(value).map(({ code, subject, at }) => `${code}: ${subject} at ${textOf(at)}`);
}

export function alternatives(value: Value | undefined): unknown[] | undefined {
  return value?.alternatives?.map(plain);
}
