import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({
  folder: "examples/aks-static-ip",
  file: "network.tf",
  settings: { "terminal.integrated.gpuAcceleration": "off" },
});

const explanation = () => editor().page.locator('.monaco-editor[data-uri^="tfhelm-explain:"]');
const explanationText = async () =>
  (await explanation().locator(".view-lines").innerText()).replace(/\s+/g, " ");
const clipboard = (call: string) => editor().page.evaluate<string>(`navigator.clipboard.${call}`);

test("a timeout in the clipboard leads to the missing annotation", async () => {
  const { page } = editor();
  await page.setViewportSize({ width: 1640, height: 760 });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await clipboard(`writeText(${JSON.stringify(readFileSync("examples/aks-static-ip/apply.log", "utf8"))})`);
  await editor().runCommand("Explain Error in Clipboard");
  await expect.poll(explanationText).toContain("Found: main.tf:21 error [aks-resource-group-annotation]");
  await page.locator(".statusbar-item", { hasText: "Ln 21," }).waitFor();
  expect(await page.locator(".editor-group-container.active .tab.active").innerText()).toContain("main.tf");
  await page.keyboard.press("Control+B");
  await explanation().locator(".detected-link").first().waitFor();
  await editor().screenshot("explain");
});

test("the terminal's selection is explained, and the clipboard is kept", async () => {
  const { page } = editor();
  await clipboard('writeText("kept")');
  await editor().runCommand("Terminal: Create New Terminal");
  const rows = page.locator(".terminal .xterm-rows").last();
  await rows.getByText(/[$#%]/).first().waitFor();
  await page.keyboard.type(String.raw`printf 'Error: cannot re-use a %s\n' name` + "\n");
  await expect.poll(() => rows.innerText()).toMatch(/re-use\sa\sname/);
  await editor().runCommand("Terminal: Select All");
  await editor().runCommand("Explain Selected Terraform Error");
  await expect.poll(explanationText).toContain("A release of this name exists already");
  expect(await clipboard("readText()")).toBe("kept");
});
