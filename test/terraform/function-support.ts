import { parseExpression } from "../../server/src/hcl/parse.js";
import { nodeFiles } from "../../server/src/host/node-files.js";
import { evaluate } from "../../server/src/terraform/evaluate/evaluate.js";
import { Budget, type Scope } from "../../server/src/terraform/evaluate/scope.js";
import { Sources } from "../../server/src/terraform/sources.js";
import { sortedMembers } from "../../server/src/terraform/values/inspect.js";
import { listValue, stringValue, unknownValue } from "../../server/src/terraform/values/make.js";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { HOLE } from "../../server/src/terraform/values/text.js";
import type { Origin, Value } from "../../server/src/terraform/values/value.js";
import { SourceFile } from "../../server/src/text/source.js";
import { CONSOLE_DIRECTORY } from "../support/console-cases.js";

const NAMES: Record<string, (at: Origin) => Value> = {
  unknown: (at) => unknownValue(at),
  assumed: (at) => stringValue("default", at, Mark.assumed),
  empty_default: (at) => listValue([], at, Mark.assumed | Mark.placeholder),
};

/** Evaluates an expression that may use the names `unknown`, `assumed` and `empty_default`. */
export function valueOf(text: string): Value {
  const file = new SourceFile("main.tf", `(${text}\n)`);
  const { expression, errors } = parseExpression(file);
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  const scope: Scope = {
    resolve: ([name = ""], at) => NAMES[name] && { value: NAMES[name](at), consumed: 1 },
    workingDirectory: CONSOLE_DIRECTORY,
    files: new Sources(nodeFiles),
    budget: new Budget(),
  };
  return evaluate(expression, file, scope);
}

/** As JSON, with "?" for each unknown and "…" for a collection's unknown rest. */
export function plain(value: Value): unknown {
  switch (value.kind) {
    case "null":
      return null;
    case "unknown":
      return "?";
    case "string":
      return value.text.chars.replaceAll(HOLE, "?");
    case "list":
      return [...value.items.map(plain), ...(value.rest?.length ? ["…"] : [])];
    case "map": {
      const entries = sortedMembers(value).map((member) => [member.key.chars, plain(member.value)]);
      return Object.fromEntries(value.rest?.length ? [...entries, ["…", "?"]] : entries);
    }
    default:
      return value.value;
  }
}
