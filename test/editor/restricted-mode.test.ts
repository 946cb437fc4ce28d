import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({
  folder: "examples/gke-ingress",
  file: "main.tf",
  settings: { "security.workspace.trust.enabled": true },
});

test("finds and fixes mistakes in a workspace that is not trusted", async () => {
  await editor().page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await editor().applyAndSave(await editor().findQuickFix("google.com/gke-nodepool", /^Escape/));
  expect(editor().savedText()).toContain(
    String.raw`"controller.nodeSelector.cloud\\.google\\.com/gke-nodepool"`,
  );
});
