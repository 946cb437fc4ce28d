import path from "node:path";
import type { Engine } from "../../server/src/engine/engine.js";
import { moveOffers } from "../../server/src/features/refactor/move-to-values.js";
import { convertPasted } from "../../server/src/features/refactor/paste-command.js";
import { toPlain } from "../../server/src/helm/values/tree.js";
import { applyEdits } from "../../server/src/text/edit.js";
import { engineWith, requiring } from "../support/engine.js";

/** A module whose `main.tf` can be given new text cheaply. */
export function moduleWith(major: 2 | 3, files: Record<string, string> = {}) {
  const { engine, root } = engineWith({ ...requiring(major), "main.tf": "locals {}\n", ...files });
  const main = path.join(root, "main.tf");
  const select = (text: string, at: string) => {
    engine.setUnsavedText(main, text);
    const read = engine.sources.read(main);
    if (read.status !== "read") throw new Error("main.tf cannot be read");
    return read.source.span({ start: text.indexOf(at), end: text.indexOf(at) + at.length });
  };
  return {
    engine,
    root,
    main,
    move: (text: string, at = "helm_release") => {
      const [offer] = moveOffers(engine, [root], select(text, at), engine.check(root));
      return offer && { title: offer.title, text: offer.prove()?.after };
    },
    paste: (text: string, at = "helm ") => {
      const conversion = convertPasted(engine, select(text, at));
      return conversion && applyEdits(text, conversion.edits);
    },
    values: (text: string) => {
      select(text, "");
      return valuesIn(engine, root)[0];
    },
  };
}

export function valuesIn(engine: Engine, directory: string): unknown[] {
  const plain = (_: string, value: unknown) => (typeof value === "bigint" ? Number(value) : value);
  return engine
    .helmModules(directory)
    .flatMap(({ releases }) => releases)
    .map(({ values }) => JSON.parse(JSON.stringify(toPlain(values).values, plain)));
}

/** Entries in a provider's syntax. Each field is HCL. */
export function entries(major: 2 | 3, ...list: (readonly [string, string, string?])[]): string {
  const objects = list.map(
    ([name, value, type]) =>
      `{\n  name  = ${name}\n  value = ${value}\n${type ? `  type  = ${type}\n` : ""}}`,
  );
  if (major === 2) return objects.map((object) => `set ${object}`).join("\n\n");
  return `set = [\n${objects.map((object) => `${object},`.replace(/^/gm, "  ")).join("\n")}\n]`;
}
