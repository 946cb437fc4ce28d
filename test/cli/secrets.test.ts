import { expect, test } from "vitest";
import { excerptOf } from "../../server/src/features/explain/wording.js";
import { requiring } from "../support/engine.js";
import { release, tree } from "../upgrade/support.js";
import { tfhelm } from "./run.js";

// Nothing in these names or values looks like a secret. Only the code says that they are.
const VARIABLES = 'variable "v" {}\nvariable "hook" {\n  sensitive = true\n}\n';
const UPGRADE = ["upgrade", "--chart", "app", "--diff"];
const commas = '  set {\n    name  = "port"\n    value = "a,b"\n  }\n';

test.each([
  {
    where: "a variables file",
    args: UPGRADE,
    files: {
      "main.tf": VARIABLES + release("var.v"),
      "terraform.tfvars": 'v = "1.0.0"\n\nhook = "T0/B1/xyz"\n',
    },
    shown: '+v = "2.0.0"',
  },
  {
    where: "an environment's heredoc",
    args: UPGRADE,
    files: {
      "main.tf": VARIABLES + release("var.v"),
      "env/prod.tfvars": 'hook = <<EOT\nT0/B1/xyz\nEOT\n\nv = "1.0.0"\n',
    },
    shown: '+v = "2.0.0"',
  },
  {
    where: "a default",
    args: UPGRADE,
    files: {
      "main.tf": release("var.v"),
      "variables.tf":
        'variable "hook" {\n  sensitive = true\n  default = "T0/B1/xyz"\n}\nvariable "v" {\n  default = "1.0.0"\n}\n',
    },
    shown: '+  default = "2.0.0"',
  },
  {
    where: "set_sensitive",
    args: ["check", "--diff"],
    files: {
      ...requiring(2),
      "main.tf": release(
        '"1.0.0"',
        `${commas}  set_sensitive {\n    value = "T0/B1/xyz"\n    name = "a"\n  }\n`,
      ),
    },
    shown: String.raw`+    value = "a\\,b"`,
  },
  {
    where: "a call of sensitive",
    args: UPGRADE,
    files: {
      "main.tf": `locals {\n  hook = sensitive("T0/B1/xyz")\n\n  v = "1.0.0"\n}\n${release("local.v")}`,
    },
    shown: '+  v = "2.0.0"',
  },
  {
    where: "a line that does not parse",
    args: ["check"],
    files: { "main.tf": VARIABLES + release('"1.0.0"'), "terraform.tfvars": 'hook = "T0/B1/xyz\\d"\n' },
    shown: "(not shown: this line holds a secret)",
  },
])("$args.0 does not print a secret in $where", ({ args, files, shown }) => {
  const { stdout, stderr } = tfhelm(tree(files as Record<string, string>).root, args);
  expect(stdout).toContain(shown);
  expect(stdout + stderr).not.toContain("xyz");
});

test("explain does not repeat a token from an error that it does not know", () => {
  expect(excerptOf("Refused: Bearer eyJhbGciOi.J9abc-xyz is stale. Bearer tokens expire.")).toBe(
    "Refused: Bearer … is stale. Bearer tokens expire.",
  );
});
