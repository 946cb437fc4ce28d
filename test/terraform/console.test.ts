import { describe, expect, test } from "vitest";
import { failuresIn, isWhollyKnown } from "../../server/src/terraform/values/inspect.js";
import { consoleFiles } from "../support/console-cases.js";
import { plain, valueOf } from "./function-support.js";

describe.each(consoleFiles)("agrees with terraform console on $name", ({ cases }) => {
  test.each(cases)("$expression", ({ expression, ...expected }) => {
    const value = valueOf(expression);
    const fails = failuresIn(value).length > 0;
    expect(fails ? { fails } : { result: plain(value) }).toEqual(expected);
    expect(isWhollyKnown(value)).toBe(!fails);
  });
});
