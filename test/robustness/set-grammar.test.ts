import fc from "fast-check";
import { expect, test } from "vitest";
import { checkNow } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith, requiring } from "../support/engine.js";
import { releaseWith } from "./modules.js";

const PIECES = [
  ...String.raw`a b.io . , = [ ] [0] [2] [-1] { } \\ \\. \" / null 1 é 😀 \n`.split(" "),
  " ",
  "${var.a}",
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));
const entries = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 });

test.each([2, 3] as const)("any names and values are read without a failure, on provider %d", (major) => {
  const { engine, root } = engineWith({ "main.tf": "", ...requiring(major) });
  const selection = select(engine, [root]);
  const property = fc.property(entries, (pairs) => {
    const objects = pairs.map(([name, value]) => `{\nname = "${name}"\nvalue = "${value}"\n}`);
    const body =
      major === 2 ? objects.map((object) => `set ${object}`).join("\n") : `set = [${objects.join()}]`;
    const main = releaseWith(body);
    engine.setUnsavedText(`${root}/main.tf`, main);
    const misplaced = checkNow(engine, selection).filter(
      ({ at }) => at.start > at.end || at.end > main.length,
    );
    expect([engine.faults.any, misplaced]).toEqual([false, []]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
