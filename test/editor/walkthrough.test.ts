import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/render", file: "main.tf" });

test("the walkthrough opens with its steps", async () => {
  const { page } = editor();
  await editor().runCommand("Welcome: Open Walkthrough");
  await page.getByRole("option", { name: "Get started with tfhelm" }).click();
  await expect
    .poll(() => page.locator(".getting-started-step .step-title").allInnerTexts())
    .toContain("See what Helm will get");
  await editor().screenshot("walkthrough");
});
