import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "examples/aks-static-ip", file: "main.tf" });

test("underlines both mistakes", async () => {
  // Nothing has scrolled yet, and the file fits the window.
  await expect.poll(() => editor().page.locator(".squiggly-error, .squiggly-warning").count()).toBe(2);
  await expect
    .poll(() => editor().problems())
    .toEqual(
      expect.arrayContaining([
        expect.stringContaining("azurerm_public_ip.ingress"),
        expect.stringContaining("service.beta.kubernetes.io/azure-dns-label-name"),
      ]),
    );
  await editor().screenshot("problems");
  await editor().runCommand("View: Toggle Panel Visibility");
});

test("colours the file, and the YAML in it, with no other extension", async () => {
  await editor().page.locator(".statusbar-item", { hasText: "HCL (tfhelm)" }).waitFor();
  const tokens = editor().page.locator(".view-line", { hasText: "replicaCount" }).locator("span > span");
  await expect.poll(() => tokens.allInnerTexts()).toEqual(expect.arrayContaining(["replicaCount", "2"]));
});

test("a hover shows the YAML that a set name becomes", async () => {
  await editor().expectHover("loadBalancerIP", /controller:\n\s+service:\n\s+loadBalancerIP:/);
  await editor().screenshot("hover-set-name");
});

test("a hover explains an argument", async () => {
  await editor().expectHover("create_namespace", /default.*false/is);
  await editor().screenshot("hover-argument");
});

test("the rule link opens a rendered page", async () => {
  const hover = await editor().expectHover("beta.kubernetes.io", /set-name-escaping/);
  const link = hover.locator("a", { hasText: "set-name-escaping" }).first();
  await editor().screenshot("hover-finding");
  await link.click();
  const preview = editor().page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await expect(preview.locator("h1").innerText()).resolves.toContain("set-name-escaping");
  await editor().page.locator(".tab", { hasText: "Preview" }).click();
  await editor().screenshot("rule-page");
});
