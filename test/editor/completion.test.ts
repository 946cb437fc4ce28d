import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/completion", file: "main.tf" });

const suggestion = (label: string) =>
  editor().page.locator(".suggest-widget.visible .monaco-list-row", { hasText: label }).first();

test("the status bar names the provider and counts the charts", async () => {
  await editor().page.locator(".statusbar-item", { hasText: "Helm provider 3 · charts 1/1" }).waitFor();
});

test("hover shows the chart's comment and default", async () => {
  await editor().expectHover("port: 8080", /The port that the Service listens on\..*Default: 80/s);
});

test("keys pop up while typing in a set name, and an annotation goes in escaped", async () => {
  const { page } = editor();
  await page.setViewportSize({ width: 1380, height: 520 });
  await editor().moveTo("replicaCount");
  await page.keyboard.press("Control+D");
  await page.keyboard.type("serv", { delay: 100 });
  await suggestion("service").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type(".");
  await suggestion('string = "ClusterIP"').waitFor();
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-details", { hasText: "How the Service is reached." }).waitFor();
  await editor().screenshot("completion");

  await page.keyboard.type("annotations.dns-label", { delay: 100 });
  await suggestion("azure-dns-label-name").click();
  await editor().save();
  expect(editor().savedText()).toContain(
    String.raw`"service.annotations.service\\.beta\\.kubernetes\\.io/azure-dns-label-name"`,
  );
});

test("keys pop up while typing in a heredoc", async () => {
  const { page } = editor();
  await editor().moveTo("8080");
  await page.keyboard.press("End");
  await page.keyboard.type("\nsti", { delay: 100 });
  await suggestion("boolean = false").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("tr", { delay: 100 });
  await suggestion("true").waitFor();
  await page.keyboard.press("Tab");
  await editor().save();
  expect(editor().savedText()).toContain("      port: 8080\n      sticky: true\n");
});

test("a key leads to the chart's values.yaml", async () => {
  const { page } = editor();
  await editor().moveTo("port: 8080");
  await page.keyboard.press("F12");
  await page.locator(".tab.active", { hasText: "values.yaml" }).waitFor();
  await page.locator(".statusbar-item", { hasText: "Ln 8," }).waitFor();
});
