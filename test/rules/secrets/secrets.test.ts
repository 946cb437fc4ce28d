import { describe, expect, test } from "vitest";
import { secretGeneratedCharacters } from "../../../server/src/rules/secrets/secret-generated-characters.js";
import { secretInCode } from "../../../server/src/rules/secrets/secret-in-code.js";
import { secretInPlan } from "../../../server/src/rules/secrets/secret-in-plan.js";
import { secretVariableUnmarked } from "../../../server/src/rules/secrets/secret-variable-unmarked.js";
import { setSensitiveUnmasked } from "../../../server/src/rules/secrets/set-sensitive-unmasked.js";
import { setWriteOnly } from "../../../server/src/rules/secrets/set-write-only.js";
import { requiring } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const SECRET = { "variables.tf": 'variable "pw" {\n  type      = string\n  sensitive = true\n}\n' };
const withSecret = (main: string, files = {}) => ({ "main.tf": main, ...SECRET, ...files });
const escaped = (expression: string) => String.raw`replace(${expression}, "/([\\\\,{])/", "\\$1")`;
const sensitiveEntry = (name: string) =>
  `set_sensitive = [\n  {\n    name  = "${name}"\n    value = ${escaped("var.pw")}\n    type  = "string"\n  },\n]`;

describe("secret-in-plan", () => {
  const check = ruleTester(secretInPlan);

  test("renames a block", () =>
    check(withSecret('set {\n  name  = "auth.password"\n  value = «var.pw»\n}'), {
      message: /^The plan of each update will print "auth.password"/,
      severity: "warning",
      fixed: 'set_sensitive {\n  name  = "auth.password"\n  value = var.pw\n}',
    }));

  test("moves several entries of a list", () =>
    check(
      withSecret(
        'set = [\n  { name = "a", value = «var.pw» },\n  { name = "b", value = «"x-${var.pw}"» },\n  { name = "c", value = "1" },\n]',
      ),
      { titles: ["Move it to set_sensitive"], values: { a: null, b: null, c: 1 } },
    ));

  test("moves a key out of yamlencode, and escapes it", () =>
    check(withSecret("values = [yamlencode({\n  replicas = 1\n  password = «var.pw»\n})]"), {
      fixed: `values = [yamlencode({\n  replicas = 1\n})]\n\n${sensitiveEntry("password")}`,
    }));

  test("moves the only key of a section out of a heredoc", () =>
    check(withSecret('values = [<<-EOT\n  replicas: 1\n  auth:\n    password: "«${var.pw}»"\nEOT\n]'), {
      titles: ["Move it to set_sensitive"],
      values: { replicas: 1, auth: { password: null } },
    }));

  test("marks the place in a template, and no other key", () =>
    check(
      withSecret('values = [templatefile("v.tftpl", { pw = var.pw })]', {
        "v.tftpl": "host: db\nurl: db://app:«${pw}»@db\n",
      }),
      { titles: [], severity: "warning" },
    ));

  test("does not send what set_sensitive cannot mask there", async () => {
    await check(withSecret('set_list = [{ name = "keys", value = «[var.pw]» }]'), {
      message: /existing Secret/,
    });
    await check(withSecret('set = [{ name = "env[0].value", value = «var.pw» }]'), { titles: [] });
  });

  test("only hints at a user name, and at a document that is sensitive as a whole", async () => {
    await check(withSecret('set = [{ name = "db.username", value = «var.pw» }]'), { severity: "hint" });
    await check('values = [«sensitive("a: 1\\nb: 2")»]', { severity: "hint" });
  });

  test("only hints at the other members of a sensitive object", async () => {
    const files = { "object.tf": 'variable "db" {\n  sensitive = true\n}\n' };
    await check(withSecret('values = ["zone: «${var.db.zone}»"]', files), { severity: "hint" });
    await check(
      {
        "main.tf":
          'resource "aws_vpc" "a" {}\nmodule "app" {\n  source = "./app"\n  db = { zone = aws_vpc.a.cidr_block }\n}\n',
        "app/main.tf": `${files["object.tf"]}resource "helm_release" "a" {\n  values = ["zone: «\${var.db.zone}»"]\n}\n`,
      },
      { severity: "hint" },
    );
    await check(withSecret('values = ["login: «${var.db.password}»"]', files), { severity: "warning" });
  });

  test("finds a secret that a variables file gives, or a branch", async () => {
    const files = { "v.tftpl": "host: db\nlogin: «${pw}»\n", "terraform.tfvars": 'pw = "walnut7"\n' };
    await check(withSecret('values = [templatefile("v.tftpl", { pw = var.pw })]', files));
    await check(
      withSecret('set = [{ name = "password", value = «terraform.workspace == "a" ? "none" : var.pw» }]'),
    );
  });

  test.each([
    'set_sensitive = [{ name = "password", value = var.pw }]',
    'set = [{ name = "podAnnotations.checksum", value = sha256(var.pw) }]',
    'values = ["checksum: ${substr(sha1(var.pw), 0, 8)}"]',
    'set = [{ name = "auth", value = var.pw != "" }]',
    'set = [{ name = "mode", value = var.pw == "" ? "open" : "closed" }]',
    'set = [{ name = "a", value = nonsensitive(var.pw) }]',
    'set = [{ name = "password", value = "walnut7" }]',
    'values = [yamlencode({ a = var.pw })]\nset_sensitive = [{ name = "a", value = var.pw }]',
    'set = [{ name = "a", value = var.pw }]\nset_wo_revision = 1',
  ])("accepts %s", (main) => check(withSecret(main)));
});

describe("secret-in-code", () => {
  const check = ruleTester(secretInCode);

  test("finds a password in a values file, and does not repeat it", async () => {
    const [finding] = await check({
      "main.tf": 'values = [file("v.yaml")]',
      "v.yaml": "a: 1\npassword: «walnut7»\n",
    });
    expect(finding?.holdsSecret).toBe(true);
    expect(finding?.message).not.toContain("walnut7");
  });

  test.each([
    'set_sensitive = [{ name = "auth.password", value = "«walnut7»" }]',
    'values = [yamlencode({ env = [{ name = "DB_PASSWORD", value = "«walnut7»" }] })]',
    'set = [{ name = "env[0].name", value = "API_TOKEN" }, { name = "env[0].value", value = "«walnut7»" }]',
    "values = [<<EOT\npassword: «482113»\nEOT\n]",
  ])("finds %s", (main) => check(main));

  test("finds a default", () =>
    check({
      "main.tf": 'values = ["password: ${var.pw}"]',
      "variables.tf": 'variable "pw" {\n  default = "«walnut7»"\n}\n',
    }));

  test("accepts a variables file, and a file that holds only the secret", async () => {
    const entry = (value: string) => `set_sensitive = [{ name = "password", value = ${value} }]`;
    await check(withSecret(entry("var.pw"), { "terraform.tfvars": 'pw = "walnut7"\n' }));
    await check({ "main.tf": entry('trimspace(file("pw.txt"))'), "pw.txt": "walnut7\n" });
    await check(withSecret(entry('"x-${var.pw}"')));
  });
});

describe("secret-variable-unmarked", () => {
  const check = ruleTester(secretVariableUnmarked);
  const withVariable = (main: string, name = "signing_secret", body = "") => ({
    "main.tf": main,
    "variables.tf": `variable "${name}" {${body}}\n`,
  });

  test("moves the entry", () =>
    check(withVariable('set = [{ name = "api.signingSecret", value = «var.signing_secret» }]'), {
      message: /comes from var.signing_secret, which is not sensitive, through set\./,
      fixed: 'set_sensitive = [{ name = "api.signingSecret", value = var.signing_secret }]',
    }));

  test("follows an interpolation", () =>
    check(withVariable('values = ["password: «${var.signing_secret}»"]')));

  test("accepts names, switches and set_sensitive", async () => {
    await check(withVariable('set = [{ name = "tlsSecret", value = var.tls_name }]', "tls_name"));
    await check(withVariable('set = [{ name = "token", value = var.on }]', "on", " type = bool "));
    await check(withVariable('set_sensitive = [{ name = "password", value = var.signing_secret }]'));
  });
});

describe("secret-generated-characters", () => {
  const check = ruleTester(secretGeneratedCharacters);
  const PASSWORD = "random_password.admin.result";
  const entry = (value: string) => `set_sensitive = [{ name = "password", value = ${value} }]`;
  const generated = (setting: string, value: string) => ({
    "main.tf": entry(value),
    "random.tf": `resource "random_password" "admin" {\n  ${setting}\n}\n`,
  });

  test("escapes a password that can hold a comma", () =>
    check(generated('override_special = "-,"', `«${PASSWORD}»`), {
      severity: "warning",
      fixed: entry(escaped(PASSWORD)),
    }));

  test("can change the characters instead", () =>
    check(generated(String.raw`override_special = "-\\"`, `"a:\${«${PASSWORD}»}"`), {
      message: /backslash/,
      fix: /new password/,
      fixed: { "random.tf": 'resource "random_password" "admin" {\n  override_special = "-"\n}\n' },
    }));

  test("the default characters matter only at the start", async () => {
    await check(generated("length = 9", `«${PASSWORD}»`), {
      severity: "info",
      message: /start with a brace/,
    });
    await check(generated("length = 9", `"a:\${${PASSWORD}}"`));
  });

  test("accepts what cannot hold them", async () => {
    await check(generated("special = false", PASSWORD));
    await check(generated('override_special = "-_"', PASSWORD));
    await check(generated('override_special = ","', `base64encode(${PASSWORD})`));
  });
});

describe("set-sensitive-unmasked", () => {
  const check = ruleTester(setSensitiveUnmasked);
  const entry = (name: string) => `set_sensitive = [{ name = "${name}", value = var.pw }]`;

  test("finds escapes and indexes", async () => {
    await check(withSecret(entry(String.raw`«a.b\\.c»`)), { message: /with an escape/, titles: [] });
    await check(withSecret(entry("«env[0].value»")), { message: /with a list index/ });
  });

  test("removes a needless escape", () =>
    check(withSecret(entry(String.raw`«a\\/b»`)), { fixed: entry("a/b"), safe: true }));

  test("accepts plain names, plain text, and a release whose metadata holds no values", async () => {
    await check(withSecret(entry("a.b")));
    await check('set_sensitive = [{ name = "env[0].name", value = "TOKEN" }]');
    await check('set_sensitive = [{ name = "env[0].name", value = var.on ? "TOKEN" : "UNUSED" }]');
    await check(withSecret(`${entry("env[0].value")}\nset_wo_revision = 1`));
  });
});

describe("set-write-only", () => {
  const check = ruleTester(setWriteOnly);
  const ENTRIES = '[{ name = "a", value = "b" }]';
  const terraform = (version: string) => ({
    "versions.tf": `terraform {\n  required_version = "${version}"\n}\n`,
  });

  test("adds the revision", () =>
    check(`«set_wo» = ${ENTRIES}`, { severity: "warning", values: { a: "b" } }));

  test("raises a revision of 0", () =>
    check(`set_wo = ${ENTRIES}\nset_wo_revision = «0»`, { severity: "error", values: { a: "b" } }));

  test("needs provider 3", () =>
    check({ "main.tf": `«set_wo» = ${ENTRIES}`, ...requiring(2) }, { message: /needs Helm provider 3/ }));

  test.each(["~> 1.9.0", "1.10.3", ">= 1.5, < 1.11"])("needs more than Terraform %s", (version) =>
    check(
      { "main.tf": `«set_wo» = ${ENTRIES}\nset_wo_revision = 1`, ...terraform(version) },
      { severity: "error" },
    ),
  );

  test.each([">= 1.5", "~> 1.9", "1.12.1"])("accepts Terraform %s", (version) =>
    check({ "main.tf": `set_wo = ${ENTRIES}\nset_wo_revision = 1`, ...terraform(version) }),
  );

  test("finds an index only where it replaces a list", async () => {
    const entries = (name: string) => `set_wo = [{ name = "${name}", value = "b" }]\nset_wo_revision = 1`;
    await check(`values = ["env: [{name: A}]"]\n${entries("«env[0].value»")}`, { message: /^"env" loses/ });
    await check(entries("env[0].value"));
  });
});
