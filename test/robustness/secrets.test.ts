import path from "node:path";
import { expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import type { Engine } from "../../server/src/engine/engine.js";
import { select } from "../../server/src/engine/selection.js";
import { chartStatus } from "../../server/src/features/chart-status.js";
import { hover } from "../../server/src/features/hover/hover.js";
import { inlayHints } from "../../server/src/features/inlay-hints.js";
import { releasesIn } from "../../server/src/helm/module.js";
import { exampleFiles } from "../../server/src/rules/example.js";
import { RULES } from "../../server/src/rules/index.js";
import { engineWith } from "../support/engine.js";
import { type SecretVariant, secretVariants, showsSecret } from "./secret-variants.js";

test.each(RULES)("no string of the bad example of $id shows once it is sensitive", async ({ docs }) => {
  const files = exampleFiles(docs.bad);
  const { engine, root } = engineWith({ ...files, "hidden.tf": "" });
  const leaks = new Set<string>();
  for (const variant of secretVariants(files["main.tf"] ?? "")) {
    engine.setUnsavedText(path.join(root, "main.tf"), variant.main);
    engine.setUnsavedText(path.join(root, "hidden.tf"), variant.declaration);
    for (const text of await shownTexts(engine, root, variant)) {
      if (showsSecret(text, variant.secret, JSON.stringify({ ...files, "main.tf": variant.main })))
        leaks.add(text);
    }
  }
  expect([...leaks]).toEqual([]);
});

async function shownTexts(engine: Engine, root: string, { offset }: SecretVariant): Promise<string[]> {
  const findings = await checkFully(engine, select(engine, [root]));
  const modules = engine.helmModules(root);
  const read = engine.sources.read(path.join(root, "main.tf"));
  if (read.status !== "read") throw new Error("main.tf is gone");
  const fixes = [
    ...findings.flatMap((finding) => finding.fixes),
    ...engine.actions(root).map(({ fix }) => fix),
  ];
  return [
    ...findings.map(({ message }) => message),
    ...findings.flatMap(({ withheld = [] }) => withheld.map(({ title }) => title)),
    ...fixes.map(({ title }) => title),
    ...fixes.flatMap(({ edits }) =>
      edits.filter(({ file }) => !file.path.endsWith("hidden.tf")).map(({ text }) => text),
    ),
    ...releasesIn(modules).map((release) => chartStatus(release).message),
    ...inlayHints(modules, read.source).map(({ label }) => label),
    hover(modules, read.source, offset)?.markdown ?? "",
  ];
}
