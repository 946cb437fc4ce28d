import { expect, test } from "vitest";
import {
  compareVersions,
  isExactVersion,
  isValidConstraint,
  pickVersion,
  satisfies,
} from "../../server/src/charts/version.js";

test.each([
  [">=1.2, <2", "1.9.0", "2.0.0"],
  ["!=1.2.3", "1.2.4", "1.2.3"],
  ["!=1.x", "2.0.0", "1.5.0"],
  ["=> 1.2", "1.2.0", "1.1.9"],
  ["~> 1.2", "1.2.9", "1.3.0"],
  ["~1", "1.9.0", "2.0.0"],
  ["^1.2.3", "1.9.0", "2.0.0"],
  ["^0.2.3", "0.2.9", "0.3.0"],
  ["^0.0.3", "0.0.3", "0.0.4"],
  ["1.2", "1.2.7", "1.3.0"],
  ["1.*.*", "v1.4.0", "2.0.0"],
  [">1.2", "1.3.0", "1.2.9"],
  ["<=1.2", "1.2.9", "1.3.0"],
  ["1.2 - 1.4.5", "1.4.5", "1.4.6"],
  ["<1 || >=3", "3.0.0", "2.0.0"],
  ["*", "9.0.0", "9.0.0-rc.1"],
  [">=1.21.0-0", "1.30.2-gke.100", "1.20.0-gke.1"],
  [">=1.0.0-0 <2.0.0", "1.5.0", "1.5.0-rc.1"],
])("%s takes %s but not %s", (constraint, inside, outside) => {
  expect([satisfies(inside, constraint), satisfies(outside, constraint)]).toEqual([true, false]);
});

test.each(["latest", "", "1.2.3.4", ">=", "1.2,", "1 ||", "1.2.3 beta"])("%j is no constraint", (text) => {
  expect(isValidConstraint(text)).toBe(false);
});

test("only three numbers name one version", () => {
  const exact = ["1.2.3", "v1.2.3", "=1.2.3", "1.2.3-rc.1+build"];
  expect([...exact, "1.2", "1.2.x", "~1.2.3", "1.2.3 || 1.2.4", "latest"].filter(isExactVersion)).toEqual(
    exact,
  );
});

test("orders by precedence", () => {
  const ordered = ["junk", "1.0.0-2", "1.0.0-10", "1.0.0-rc", "1.0.0-rc.1", "1.0.0", "v1.2", "1.10.0"];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
});

test("picks the same text first, and else the newest match", () => {
  const entries = ["1.2", "v1.15.0", "1.2.9", "2.0.0-rc.1"].map((version) => ({ version }));
  const picks = ["1.2", "1.2.x", "1.15.0", undefined, ">0.0.0-0", "3"].map((wanted) =>
    pickVersion(entries, wanted),
  );
  expect(picks.map((entry) => entry?.version)).toEqual([
    "1.2",
    "1.2.9",
    "v1.15.0",
    "v1.15.0",
    "2.0.0-rc.1",
    undefined,
  ]);
});
