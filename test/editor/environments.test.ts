import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "test/editor/fixtures/environments", file: "main.tf" });

const item = (text: string) => editor().page.locator(".statusbar-item", { hasText: text });
const choose = (name: string) => editor().page.getByRole("option", { name }).click();
const errors = async () => (await editor().problems()).filter((row) => row.startsWith("Error")).length;

test("the status bar offers to write the layout, and then every environment is checked", async () => {
  await item("Set up environments").click();
  await choose("env/*/terraform.tfvars");
  await item("All environments").waitFor();
  await expect.poll(errors).toBe(1);
});

test("picking an environment leaves only its findings", async () => {
  await item("All environments").click();
  await choose("dev");
  await item("dev").waitFor();
  await expect.poll(errors).toBe(0);
});

test("two environments' values can be compared", async () => {
  await editor().runCommand("tfhelm: Compare Values of Two Environments");
  await choose("in dev");
  await choose("in prod");
  const diff = editor().page.locator(".monaco-diff-editor");
  await expect
    .poll(async () => (await diff.innerText()).replace(/\s+/g, " "))
    .toMatch(/hosts: dev\.example\.com.*hosts: example\.com/);
  await editor().screenshot("environments");
});
