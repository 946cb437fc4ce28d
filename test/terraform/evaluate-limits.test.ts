import { expect, test } from "vitest";
import { failuresIn } from "../../server/src/terraform/values/inspect.js";
import { plain, run, type Setting } from "./evaluate-support.js";

function limitsHit(expression: string, setting?: Setting): string[] {
  const found = failuresIn(run(expression, setting)).filter(({ code }) => code === "limit");
  return [...new Set(found.map(({ subject }) => subject))];
}

/** Locals `v0` to `vN`, each made from the one before it, written `@`. */
function chain(first: string, next: string, length: number): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: length + 1 }, (_, n) => [`v${n}`, n ? next.replaceAll("@", `v${n - 1}`) : first]),
  );
}

test("nested loops end at the step limit, which try does not hide", () => {
  const loops = "try([for a in n : [for b in n : [for c in n : [for d in n : 1]]]], 0)";
  const setting = { locals: { n: "range(1000)" }, limits: { steps: 20_000 } };
  expect(limitsHit(loops, setting)).toEqual(["20000 evaluation steps"]);
});

test("a string that keeps doubling ends at the length limit", () => {
  const setting = { locals: chain('"0123456789"', '"${@}${@}"', 7), limits: { stringLength: 1000 } };
  expect(limitsHit("v7", setting)).toEqual(["1000 characters in a string"]);
});

test("a template that includes itself ends at the depth limit", () => {
  const files = { t: 'x${templatefile("t", {})}' };
  expect(limitsHit('templatefile("t", {})', { files })).toEqual(["400 levels of nesting"]);
});

test.each(["yamlencode(v60)", "jsonencode(v60)"])("%s of an exponentially large value ends", (expression) => {
  const setting = { locals: chain("[1]", "[@, @]", 60), limits: { steps: 20_000 } };
  expect(limitsHit(expression, setting)).toEqual(["20000 evaluation steps"]);
});

test("an exponentially large value can be compared and chosen", () => {
  const locals = chain("[1]", "[@, @]", 60);
  expect(plain(run("(true ? v60 : v60) == v60 && length(toset([v60, v60])) == 1", { locals }))).toBe(true);
});

test("alternatives do not multiply without bound", () => {
  const locals = chain("[1]", "[for x in (unknown ? @ : [2]) : x + 1]", 100);
  expect(run("v100", { locals }).alternatives).toHaveLength(32);
});

test("a value nested deeper than the stack gives a failure", () => {
  const text = `"${"[".repeat(50_000)}${"]".repeat(50_000)}"`;
  expect(limitsHit(`jsondecode(${text})`)).toEqual(["the size of a value"]);
});
