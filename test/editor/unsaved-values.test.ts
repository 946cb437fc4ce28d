import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/values-file", file: "main.tf" });

test("a values file counts before it is saved", async () => {
  const missingAnnotation = async () =>
    (await editor().problems()).filter((problem) => problem.includes("azure-load-balancer-resource-group"));
  await expect.poll(missingAnnotation).toHaveLength(1);

  await editor().open("values.yaml");
  await editor().moveTo("owner");
  await editor().page.keyboard.press("Home");
  await editor().page.keyboard.press("Shift+End");
  await editor().page.keyboard.type("service.beta.kubernetes.io/azure-load-balancer-resource-group: shop");

  await expect.poll(missingAnnotation).toHaveLength(0);
  expect(editor().savedText()).toContain("owner: shop");
});
