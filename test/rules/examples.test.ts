import { describe, expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { RULES } from "../../server/src/rules/index.js";
import { type Example, isAtLeast } from "../../server/src/rules/rule.js";
import { engineWith } from "../support/engine.js";

function findingsIn(example: Example) {
  const { engine, root } = engineWith(example);
  return checkFully(engine, select(engine, [root]));
}

describe.each(RULES)("the page of $id", ({ id, docs }) => {
  test("has a bad example that the rule reports", async () => {
    expect((await findingsIn(docs.bad)).map(({ rule }) => rule)).toContain(id);
  });

  test("has a good example with no such finding, and no error or warning", async () => {
    const noise = (await findingsIn(docs.good)).filter(
      ({ rule, severity }) => rule === id || isAtLeast(severity, "warning"),
    );
    expect(noise.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
  });
});

test("ids are unique, and rules supersede only rules that exist", () => {
  const ids = RULES.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
  expect(RULES.flatMap(({ supersedes = [] }) => supersedes).filter((id) => !ids.includes(id))).toEqual([]);
});
