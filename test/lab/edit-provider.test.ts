import { expect, test } from "vitest";
import { quoteString } from "../../server/src/hcl/edit/quote.js";
import { setValue } from "../../server/src/helm/edit/value.js";
import { editor, STYLES, type Files } from "../helm/edit-support.js";
import { requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";
import { observe } from "./differential-provider.js";

const AWKWARD = {
  "a.b/c": "x,y=z",
  "k[0]=,\\": "{a}\\",
  on: "no",
  "007": "12",
  "<<": "$${a} %{b}",
  "é 😀": ' "two"\nlines # \u0085',
};

test.each([2, 3] as const)("provider %i stores what the editor writes", (major) => {
  const styles = STYLES.flatMap(([, majors, files]) => {
    const isOneBlock = Object.keys(files).length === 1 && !/^(variable|locals)/m.test(files["main.tf"] ?? "");
    return isOneBlock && majors.includes(major) ? [files] : [];
  });
  const releases = styles.map((files, index) =>
    withAwkwardValues(major, files).replace(
      '"app" {',
      `"r${index}" {\nname = "r${index}"\nnamespace = var.namespace\nwait = false`,
    ),
  );
  const folder = folderWith({
    ...requiring(major),
    "chart/Chart.yaml": "apiVersion: v2\nname: empty\nversion: 1.0.0\n",
    "main.tf": `variable "namespace" {}\n${releases.join("")}`,
  });
  const result = { service: { port: 80, ...AWKWARD }, other: 1 };
  expect(observe(folder, releases.length)).toEqual(releases.map(() => ({ result })));
});

function withAwkwardValues(major: 2 | 3, files: Files): string {
  return Object.entries(AWKWARD).reduce((text, [key, value]) => {
    const edit = editor(major, { "main.tf": text });
    const edited = edit((it) => setValue(it, ["service", key], { expression: quoteString(value) }));
    return edited?.changed["main.tf"] ?? "";
  }, files["main.tf"] ?? "");
}
