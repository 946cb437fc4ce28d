import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/values", file: "main.tf" });

const preview = () => editor().page.locator('.monaco-editor[data-uri^="tfhelm-values:"]');
const previewText = async () => (await preview().locator(".view-lines").innerText()).replace(/\s+/g, " ");

test("the lens opens the values of the chosen instance beside the code", async () => {
  const { page } = editor();
  await page.setViewportSize({ width: 1640, height: 640 });
  await page.locator(".codelens-decoration a", { hasText: "Show values" }).click();
  await page.locator(".quick-input-widget .monaco-list-row", { hasText: "production" }).click();
  await page.keyboard.press("Control+B");
  await expect.poll(previewText).toContain("replicaCount: 3 # set main.tf:12");
  expect(await previewText()).toContain("ip: ${var.ip}");
  expect(await previewText()).toContain("token: (sensitive value)");
  expect(await page.locator(".editor-group-container").count()).toBe(2);
  await preview().locator(".detected-link").first().waitFor();
  // Coloured as YAML, a key is a token of its own.
  await preview().getByText("image", { exact: true }).waitFor();
  await editor().screenshot("values-preview");
});

test("follows the typing in a values file", async () => {
  await editor().open("values.yaml");
  await editor().moveTo("stable");
  await editor().page.keyboard.press("End");
  await editor().page.keyboard.insertText("-alpine");
  await expect.poll(previewText).toContain("tag: stable-alpine");
});

test("an origin leads to its line", async () => {
  const { page } = editor();
  await preview()
    .locator(".detected-link", { hasText: "main.tf:13" })
    .click({ modifiers: ["Control"] });
  await page.locator(".statusbar-item", { hasText: "Ln 13," }).waitFor();
  expect(await page.locator(".editor-group-container.active .tab.active").innerText()).toContain("main.tf");
});
