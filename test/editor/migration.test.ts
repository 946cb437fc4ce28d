import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/migration", file: "main.tf" });

const notification = (text: string) => editor().page.locator(".notification-toast", { hasText: text });

test("the command previews a module's migration, and applies it when told to", async () => {
  const { page, workspace } = editor();
  await page.setViewportSize({ width: 1640, height: 860 });
  await editor().runCommand("tfhelm: Migrate Module to Helm Provider 3");
  const question = notification("Would convert 2 files");
  await question.waitFor();
  await page
    .locator(".multiDiffEntry .view-line", { hasText: /set\s=\sconcat\(/ })
    .first()
    .waitFor();
  await page
    .locator('.monaco-editor[data-uri*="summary"] .view-line', { hasText: /init\s-upgrade/ })
    .waitFor();
  await editor().screenshot("migration");
  expect(editor().savedText()).toContain('dynamic "set"');

  await question.getByRole("button", { name: "Apply" }).click();
  await expect.poll(() => editor().savedText()).toContain("for key, value in var.settings : {");
  await expect.poll(() => readFileSync(path.join(workspace, "versions.tf"), "utf8")).toContain('"~> 3.1"');
});

test("then the workspace has nothing to convert", async () => {
  await editor().runCommand("tfhelm: Migrate Workspace to Helm Provider 3");
  await expect.poll(() => notification("Nothing to convert").count()).toBe(1);
});
