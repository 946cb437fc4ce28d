import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { checkFully, checkNow } from "../server/src/engine/check-paths.js";
import type { Finding } from "../server/src/engine/finding.js";
import { planFixes } from "../server/src/engine/fixes/plan.js";
import { select } from "../server/src/engine/selection.js";
import { valuesIn } from "./refactor/support.js";
import { engineWith } from "./support/engine.js";

/** Each folder of `cases/` holds a module with one mistake, and the corrected one in `fixed/`. */
interface Case {
  /** The rule that must report it. */
  readonly rule?: string;
  /** Any severity counts. */
  readonly level?: "hint";
  /** The preferred fixes must give the values of `fixed/`. */
  readonly mends?: boolean;
}

const CASES = path.join(import.meta.dirname, "cases");
const isLoud = ({ severity }: Finding) => severity === "error" || severity === "warning";
const rulesOf = (findings: readonly Finding[]) => findings.map(({ rule }) => rule);

async function load(folder: string) {
  const { engine, root } = engineWith({});
  fs.cpSync(folder, root, { recursive: true, filter: (file) => path.relative(folder, file) !== "fixed" });
  const selection = select(engine, [root]);
  const findings = await checkFully(engine, selection);
  return { engine, findings, check: () => checkNow(engine, selection), values: () => valuesIn(engine, root) };
}

test.each(fs.readdirSync(CASES))("%s", async (name) => {
  const { rule, level, mends }: Case = JSON.parse(
    fs.readFileSync(path.join(CASES, name, "case.json"), "utf8"),
  );
  const fixed = await load(path.join(CASES, name, "fixed"));
  const { engine, findings, check, values } = await load(path.join(CASES, name));
  const isNew = (finding: Finding) => isLoud(finding) || !rulesOf(fixed.findings).includes(finding.rule);
  const caught = rulesOf(findings.filter(level === "hint" ? isNew : isLoud));
  expect(rulesOf(fixed.findings.filter(isLoud))).toEqual([]);
  expect(caught).toContainEqual(rule ?? expect.any(String));

  const fixAll = () => planFixes(engine, check, () => true);
  for (const { before, after } of fixAll().rewrites) engine.setUnsavedText(before.path, after);
  expect(rulesOf(fixAll().fixed)).toEqual([]);
  if (!mends) return;
  expect(
    rulesOf(check().filter((left) => isLoud(left) || (isNew(left) && caught.includes(left.rule)))),
  ).toEqual([]);
  expect(values()).toEqual(fixed.values());
});
