import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({
  folder: "test/editor/fixtures/render",
  file: "main.tf",
  settings: { "tfhelm.offline": false },
});

test("the lens shows the manifests from the real helm", async () => {
  const { page } = editor();
  await page.locator(".codelens-decoration a", { hasText: "Render manifests" }).click();
  const lines = page.locator('.monaco-editor[data-uri^="tfhelm-manifests:"] .view-lines');
  const text = async () => (await lines.innerText()).replace(/\s+/g, " ");
  await expect.poll(text).toContain('replicas: "12345678"');
  expect(await text()).toContain('address: "UNKNOWN-var.address"');
  await editor().screenshot("render");
});
