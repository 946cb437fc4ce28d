import { expect, test, vi } from "vitest";
import { checkFully, checkNow } from "../../server/src/engine/check-paths.js";
import { withTriedFixes } from "../../server/src/engine/fixes/trial.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";
import { lines, releaseWith } from "./modules.js";

// These count the engine's passes over a module, which must not grow with its findings.

const FAULTY = 'set = [{ name = "podAnnotations.example.com/a", value = "a,b" }]';

test("the fixes of many releases are tried in one check", () => {
  const { engine, root } = engineWith(lines(50, (n) => releaseWith(FAULTY, `r${n}`)));
  const findings = checkNow(engine, select(engine, [root]));
  const [checks, evaluations] = [vi.spyOn(engine, "startCheck"), vi.spyOn(engine, "helmModules")];
  expect(withTriedFixes(engine, findings)).toHaveLength(100);
  expect(checks).toHaveBeenCalledTimes(1);
  expect(evaluations).toHaveBeenCalledTimes(1);
});

test("the one fix of a loop's findings is tried once", () => {
  const { engine, root } = engineWith(
    'set = [for n in range(20) : { name = "podAnnotations.example.com/a${n}", value = "a" }]',
  );
  const findings = checkNow(engine, select(engine, [root]));
  const trials = vi.spyOn(engine, "withEdits");
  const fixes = withTriedFixes(engine, findings).flatMap((finding) => finding.fixes);
  expect(fixes).toEqual(Array(20).fill(expect.objectContaining({ preferred: true, activates: false })));
  expect(trials).toHaveBeenCalledTimes(1);
});

test("many unused ignore comments are judged together", () => {
  const evaluationsFor = (count: number) => {
    const { engine, root } = engineWith(
      lines(count, (n) => `# tfhelm-ignore: set-type\n${releaseWith("", `r${n}`)}`),
    );
    const evaluations = vi.spyOn(engine, "helmModules");
    expect(engine.check(root).filter(({ rule }) => rule === "unused-ignore")).toHaveLength(count);
    return evaluations.mock.calls.length;
  };
  expect(evaluationsFor(50)).toBe(evaluationsFor(1));
});

test("a file full of syntax errors is not handed to HashiCorp's parser", async () => {
  const { engine, root } = engineWith({ "broken.tf": "a = = 1\n".repeat(2000) });
  const opinions = vi.spyOn(engine.host, "checkHcl");
  expect(await checkFully(engine, select(engine, [root]))).toHaveLength(20);
  expect(opinions).not.toHaveBeenCalled();
});
