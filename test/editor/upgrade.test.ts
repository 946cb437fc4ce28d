import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/upgrade", file: "main.tf" });

const hint = () => editor().page.locator(".view-line span span", { hasText: /2\.0\.0.available/ });
const pickVersion = () =>
  editor().page.locator(".quick-input-widget .monaco-list-row", { hasText: "2.0.0" }).click();
const button = (name: string) =>
  editor().page.locator(".notification-toast").getByRole("button", { name, exact: true });

test("the command shows the report, and changes nothing unless it is confirmed", async () => {
  await hint().waitFor();
  await editor().runCommand("tfhelm: Upgrade Chart");
  await pickVersion();
  const report = editor().page.locator('.monaco-editor[data-uri^="tfhelm-upgrade"]');
  await expect
    .poll(async () => (await report.innerText()).replace(/\s+/g, " "))
    .toMatch(/app 1\.0\.0 → 2\.0\.0.*"replicaCount" has no effect.*port: 80 → 8080/);
  // The finding is longer than half of the window, so it has to wrap.
  await expect
    .poll(() => report.locator(".view-line").allInnerTexts())
    .not.toContainEqual(expect.stringMatching(/replicaCount.*"replicas"/));
  await button("Cancel").waitFor();
  await editor().screenshot("upgrade");
  await button("Cancel").click();
  await button("Cancel").waitFor({ state: "detached" });
  expect(await editor().page.locator(".tab.dirty").count()).toBe(0);
});

test("the inlay hint starts the upgrade, which edits the local", async () => {
  await hint().click({ modifiers: ["Control"] });
  await pickVersion();
  await button("Upgrade").click();
  await editor().page.locator(".view-line", { hasText: "locals" }).click();
  await editor().save();
  expect(editor().savedText()).toContain('app_version = "2.0.0"');
  await hint().waitFor({ state: "detached" });
});
