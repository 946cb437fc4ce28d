import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "examples", file: "aks-static-ip/main.tf" });

test("escapes the dots in an annotation key", async () => {
  const before = editor().savedText();
  await expect.poll(() => editor().problems()).toHaveLength(2);
  // The README shows this screenshot, and its messages need the width.
  await editor().runCommand("View: Toggle Primary Side Bar Visibility");
  const fix = await editor().findQuickFix("beta.kubernetes.io", /^Escape/);
  await editor().screenshot("quick-fix");
  await editor().applyAndSave(fix);
  expect(editor().savedText()).toBe(
    before.replace("service.beta.kubernetes.io", String.raw`service\\.beta\\.kubernetes\\.io`),
  );
  await expect.poll(() => editor().problems()).toHaveLength(1);
});

test("adds the resource group annotation", async () => {
  const fix = await editor().findQuickFix("azurerm_public_ip.ingress.ip_address", /^Add/);
  await editor().applyAndSave(fix);
  expect(editor().savedText()).toContain(String.raw`
      name  = "controller.service.annotations.service\\.beta\\.kubernetes\\.io/azure-load-balancer-resource-group"
      value = azurerm_public_ip.ingress.resource_group_name
`);
  await expect.poll(() => editor().problems()).toEqual([]);
  await editor().screenshot("fixed");
});

test("pins the deployed chart version", async () => {
  await editor().open("gke-ingress/main.tf");
  const before = editor().savedText();
  const problems = async () => (await editor().problems()).join("\n");
  await expect.poll(problems).toContain("is newest that day");
  const chart = 'chart            = "ingress-nginx"\n';
  const fix = await editor().findQuickFix('"ingress-nginx"\n  namespace', /^Pin/);
  await editor().screenshot("pin-version");
  await editor().applyAndSave(fix);
  expect(editor().savedText()).toBe(before.replace(chart, `${chart}  version          = "4.12.1"\n`));
  await expect.poll(problems).not.toContain("is newest that day");
  expect(await problems()).toContain("gke-nodepool");
});
