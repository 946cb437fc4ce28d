import path from "node:path";
import { expect } from "vitest";
import { planModuleMigration } from "../../server/src/helm/syntax/module.js";
import { applyEdits } from "../../server/src/text/edit.js";
import { textOf } from "../../server/src/text/source.js";
import { engineWith } from "../support/engine.js";

/** Converts the syntax of `main.tf`, and proves that a second run changes nothing. */
export function convert(code: string, others: Record<string, string> = {}, name = "main.tf") {
  const { engine, root } = engineWith({ ...others, [name]: code });
  const plan = () => planModuleMigration(engine.rootInstance(root));
  const { edits, obstacles } = plan();
  const text = applyEdits(code, engine.finish(edits));
  engine.setUnsavedText(path.join(root, name), text);
  expect(plan().edits).toEqual([]);
  return { text, obstacles: obstacles.map(({ at, reason }) => `${textOf(at).split("\n")[0]}: ${reason}`) };
}
