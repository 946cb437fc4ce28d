import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/refactorings", file: "main.tf" });

test("a helm command becomes a release, whose entries move into values", async () => {
  await editor().applyAndSave(await editor().findQuickFix("install", /^Convert/));
  expect(editor().savedText()).toContain('name  = "image.tag"');

  const move = await editor().findQuickFix("helm_release", /^Move all 2/);
  await editor().screenshot("move-to-values");
  await editor().applyAndSave(move);
  expect(editor().savedText()).toContain(
    '      image = {\n        tag = "v1"\n      }\n      replicas = 2\n',
  );
});
