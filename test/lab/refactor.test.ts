import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { FILES, VALUE_FLAGS } from "../refactor/commands.js";
import { moduleWith } from "../refactor/support.js";
import { observe } from "./differential-provider.js";

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: echo\nversion: 1.0.0\n",
  "echo/Chart.yaml": "apiVersion: v2\nname: echo\nversion: 1.0.0\n",
  "echo/templates/values.yaml": "json: {{ toJson .Values | b64enc }}\n",
};

test.each(VALUE_FLAGS)("a shell and Helm make the expected values of %s", (flags, expected) => {
  const { root } = moduleWith(3, { ...FILES, ...CHART });
  const printed = execFileSync("bash", ["-c", `helm template web ./echo ${flags}`], {
    cwd: root,
    encoding: "utf8",
  });
  expect(JSON.parse(Buffer.from(/^json: (.*)/m.exec(printed)?.[1] ?? "", "base64").toString())).toEqual(
    expected,
  );
});

test.each([2, 3] as const)("provider %i stores those values after a paste, and after a move", (major) => {
  const { root, paste, move } = moduleWith(major, { ...FILES, ...CHART });
  const texts = VALUE_FLAGS.flatMap(([flags]) => {
    const pasted = paste(`helm install web ./chart ${flags}\n`) ?? "";
    return [pasted, move(pasted)?.text ?? ""];
  });
  for (const text of texts)
    expect(execFileSync("terraform", ["fmt", "-"], { input: text, encoding: "utf8" })).toBe(text);
  const releases = texts.map((text, index) =>
    text.replace(
      /"web" \{\n.*/,
      `"r${index}" {\nname = "r${index}"\nnamespace = var.namespace\nwait = false`,
    ),
  );
  fs.writeFileSync(path.join(root, "main.tf"), `variable "namespace" {}\n${releases.join("")}`);
  expect(observe(root, releases.length)).toEqual(
    VALUE_FLAGS.flatMap(([, result]) => [{ result }, { result }]),
  );
});
