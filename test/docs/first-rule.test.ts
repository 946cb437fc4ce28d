// The test that CONTRIBUTING.md shows.
import { test } from "vitest";
import { setValueNull } from "../../server/src/rules/set/set-value-null.js";
import { ruleTester } from "../support/rule-tester.js";

const check = ruleTester(setValueNull);

test("is an empty string on provider 3", () =>
  check('set = [{ name = "a", value = «null» }]', { values: { a: null } }));
