import fs from "node:fs";
import { expect, test } from "vitest";
import { suggestedLayout, writeLayout } from "../../server/src/features/environment-setup.js";
import { engineWith } from "../support/engine.js";

const moduleWith = (files: string[], more = {}) =>
  engineWith({ "main.tf": "timeout = 60", ...Object.fromEntries(files.map((file) => [file, ""])), ...more });

test.each([
  [
    ["env/dev/terraform.tfvars", "env/dev/backend.tfvars", "env/prod/terraform.tfvars"],
    "env/*/terraform.tfvars",
  ],
  [["environments/dev.tfvars", "environments/prod.tfvars"], "environments/*.tfvars"],
  [["terraform.tfvars", "dev.tfvars", "prod.tfvars"], "*.tfvars"],
])("finds dev and prod in %j", (files, pattern) => {
  const { engine, root } = moduleWith(files);
  expect(suggestedLayout(engine, root)).toEqual({ pattern, names: ["dev", "prod"] });
});

test("files that Terraform reads unasked are no environments", () => {
  const { engine, root } = moduleWith(["terraform.tfvars", "a.auto.tfvars", "dev.tfvars"]);
  expect(suggestedLayout(engine, root)).toBeUndefined();
});

test("writing the layout keeps the config's comments, and ends the suggestion", async () => {
  const { engine, root } = moduleWith(["dev.tfvars", "prod.tfvars"], {
    ".tfhelm.yaml": "# Ours\r\noffline: true\r\n",
  });
  const file = await writeLayout(engine, root, { pattern: "*.tfvars", names: [] });
  expect(fs.readFileSync(file, "utf8")).toBe(
    '# Ours\r\noffline: true\r\nenvironments:\r\n  - "*.tfvars"\r\n',
  );
  expect(suggestedLayout(engine, root)).toBeUndefined();
});
