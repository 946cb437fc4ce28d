import { expect, test } from "vitest";
import { parse, showBody } from "./show.js";

const nest = (open: string, close: string, count: number) => `${open.repeat(count)}a${close.repeat(count)}`;

const shapes: [string, (count: number) => string][] = [
  ["lists", (count) => `x = ${nest("[", "]", count)}`],
  ["objects", (count) => `x = ${nest("{ a = ", " }", count)}`],
  ["calls", (count) => `x = ${nest("f(", ")", count)}`],
  ["strings", (count) => `x = ${nest('"${', '}"', count)}`],
  ["directives", (count) => `x = "${nest("%{ if a }", "%{ endif }", count)}"`],
  ["unary operators", (count) => `x = ${nest("!", "", count)}`],
  ["binary operators", (count) => `x = ${nest("", " + a.b.c", count)}`],
  ["conditionals", (count) => `x = ${nest("a ? b : ", "", count)}`],
  ["attribute names", (count) => `x = ${nest("", ".a", count)}`],
  ["splats", (count) => `x = ${nest("", "[*]", count / 2)}`],
  ["chains inside chains", (count) => `x = ${nest("(", `${" + a".repeat(99)})`, count / 100)}`],
  ["blocks", (count) => `${"b {\n".repeat(count)}${"}\n".repeat(count)}`],
];

test.each(shapes)("200 levels of %s are fine", (_, write) => {
  expect(parse(write(200)).errors).toEqual([]);
});

test.each(shapes)("20,000 levels of %s name the limit, and the rest is still read", (_, write) => {
  const { body, errors } = parse(`${write(20_000)}\nafter = 1\n`);
  expect(errors).toMatchObject([{ code: "limit", message: expect.stringContaining("256 levels") }]);
  expect(showBody(body)).toContain("after=1");
});

test("width is not depth", () => {
  expect(parse(`x = [${"a.b + 1, ".repeat(20_000)}]\ny = "${"${a.b}".repeat(20_000)}"`).errors).toEqual([]);
});
