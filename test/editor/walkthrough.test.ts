import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/render", file: "main.tf" });

test("the walkthrough opens with its steps and a picture", async () => {
  const { page } = editor();
  // A narrow window leaves the pictures out.
  await page.setViewportSize({ width: 1640, height: 760 });
  await editor().runCommand("Welcome: Open Walkthrough");
  await page.getByRole("option", { name: "Get started with tfhelm" }).click();
  await expect
    .poll(() => page.locator(".getting-started-step .step-title").allInnerTexts())
    .toContain("See what Helm will get");
  const picture = page.locator(".getting-started-media img");
  await expect
    .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
  await editor().screenshot("walkthrough");
});

test("the extension's page is for its users, and has no picture that cannot load", async () => {
  const { page } = editor();
  await page.keyboard.press("Control+Shift+X");
  await page.locator(".extension-list-item", { hasText: "Helm in Terraform" }).first().click();
  const readme = page.frameLocator("iframe.webview").last().frameLocator("#active-frame");
  await readme.getByRole("heading", { name: "Find and fix mistakes" }).waitFor();
  expect(await readme.locator('img:not([src^="https:"])').count()).toBe(0);
  await editor().screenshot("extension-page");
});
