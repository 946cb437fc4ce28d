import path from "node:path";
import { expect } from "vitest";
import { select } from "../../server/src/engine/selection.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import type { Release } from "../../server/src/helm/release.js";
import { applyEdits, editsByFile, type Edit } from "../../server/src/text/edit.js";
import { SourceFile } from "../../server/src/text/source.js";
import { engineWith, requiring } from "../support/engine.js";

export type Files = Readonly<Record<string, string>>;

/** A release whose body, indented here, is `body`. */
export function release(body: string, name = "app"): string {
  const lines = ['chart = "./chart"', ...(body ? ["", ...body.split("\n")] : [])];
  return `resource "helm_release" "${name}" {\n${lines.map((line) => line && `  ${line}`).join("\n")}\n}\n`;
}

/** Edits the first release of a module, and leaves the module as it was for the next edit. */
export function editor(major: 2 | 3, files: Files) {
  const { engine, root } = engineWith({ ...requiring(major), ...files });
  const first = (): Release => {
    const [found] = select(engine, [root])
      .modules.flatMap((module) => engine.helmModules(module))
      .flatMap(({ releases }) => releases);
    if (!found) throw new Error("the fixture has no release");
    return found;
  };
  return (change: (release: Release) => Edit[] | undefined) => {
    const before = first();
    const edits = change(before);
    if (!edits) return undefined;
    const changed: Record<string, string> = {};
    const byFile = editsByFile(engine.finish(edits));
    for (const [file, own] of byFile) {
      const text = applyEdits(file.text, own);
      if (file.path.endsWith(".tf"))
        expect(parseHcl(new SourceFile(file.path, text)).errors, text).toEqual([]);
      changed[path.relative(root, file.path)] = text;
      engine.setUnsavedText(file.path, text);
    }
    const after = first();
    for (const file of byFile.keys()) engine.setUnsavedText(file.path, file.text);
    return { changed, before, after };
  };
}

const YAML = "service:\n  port: 80 # web\nother: 1\n";
const main = (body: string, rest = ""): Files => ({ "main.tf": release(body) + rest });

/** Ways to give `service.port` and `other`, each as `terraform fmt` leaves it. */
// prettier-ignore
export const STYLES: readonly (readonly [string, readonly (2 | 3)[], Files])[] = [
  ["blocks", [2], main('set {\n  name  = "service.port"\n  value = 80\n}\n\nset {\n  name  = "other"\n  value = 1\n}')],
  ["a dynamic block", [2], main('dynamic "set" {\n  for_each = { "service.port" = 80, other = 1 }\n  content {\n    name  = set.key\n    value = set.value\n  }\n}')],
  ["a list", [3], main('set = [\n  {\n    name  = "service.port"\n    value = 80\n  },\n  { name = "other", value = 1 },\n]')],
  ["a hugging list", [3], main('set = [{\n  name  = "other"\n  value = 1\n  }, {\n  name  = "service.port"\n  value = 80\n}]')],
  ["a for expression", [3], main('set = [for k, v in { "service.port" = 80, other = 1 } : {\n  name  = k\n  value = v\n}]')],
  ["concat", [3], main('set = concat([{ name = "other", value = 1 }], var.set)', '\nvariable "set" {\n  default = [{ name = "service.port", value = 80 }]\n}\n')],
  ["a variable", [3], main("set = var.set", '\nvariable "set" {\n  default = [{ name = "service.port", value = 80 }, { name = "other", value = 1 }]\n}\n')],
  ["yamlencode", [2, 3], main("values = [yamlencode({\n  service = {\n    port = 80 # web\n  }\n  other = 1\n})]")],
  ["one-line jsonencode", [2, 3], main("values = [jsonencode({ service = { port = 80 }, other = 1 })]")],
  ["a local", [2, 3], main("values = [yamlencode(local.values)]", "\nlocals {\n  values = { service = { port = 80 }, other = 1 }\n}\n")],
  ["an indented heredoc", [2, 3], main(`values = [\n  <<-EOT\n${YAML.replace(/^(?=.)/gm, "    ")}  EOT\n]`)],
  ["a heredoc", [2, 3], { "main.tf": release("values = [<<EOT\nYAML\n]").replace("  YAML", `${YAML}EOT`) }],
  ["a heredoc with a directive", [2, 3], main("values = [<<-EOT\n  service:\n    port: 80\n  %{~if true}\n  other: 1\n  %{~endif}\nEOT\n]")],
  ["a quoted string", [2, 3], main('values = ["service: { port: 80 }\\nother: 1"]')],
  ["a file", [2, 3], { ...main('values = [file("${path.module}/values.yaml")]'), "values.yaml": YAML }],
  ["a template", [2, 3], { ...main('values = [templatefile("${path.module}/values.tftpl", { port = 80 })]'), "values.tftpl": YAML.replace("80", "${port}") }],
];
