import { describe, expect, test } from "vitest";
import { secretInCode } from "../../../server/src/rules/secrets/secret-in-code.js";
import { secretInPlan } from "../../../server/src/rules/secrets/secret-in-plan.js";
import { secretVariableUnmarked } from "../../../server/src/rules/secrets/secret-variable-unmarked.js";
import { ruleTester } from "../../support/rule-tester.js";

const entry = (name: string, value: string) => `set = [{ name = "${name}", value = ${value} }]`;
const withVariable = (name: string, body: string, main: string) => ({
  "main.tf": main,
  "variables.tf": `variable "${name}" {\n  ${body}\n}\n`,
});

describe("secret-in-plan", () => {
  const check = ruleTester(secretInPlan);
  const feeding = (key: string, name: string) =>
    withVariable(name, "sensitive = true", entry(key, `«var.${name}»`));

  test.each([
    ["env.AWS_ENDPOINTS", "a"],
    ["config.s3Url", "a"],
    ["email.from", "a"],
    ["env.GITHUB_CLIENT", "github_client_id"],
  ])("only hints at %s from var.%s, and leaves it where it is", (key, name) =>
    check(feeding(key, name), { severity: "hint", message: /nonsensitive\(\)/, fixed: {} }),
  );

  test.each([
    ["slack.api_url", "a"],
    ["env.DATABASE_URL", "a"],
    ["auth.username", "api_token"],
    ["auth.password", "admin_name"],
  ])("warns of %s from var.%s", (key, name) => check(feeding(key, name), { severity: "warning" }));

  test("does not send an annotation to a Secret", async () => {
    await check(feeding(String.raw`podAnnotations.a\\.io/role-arn`, "a"), { message: /nonsensitive\(\)\.$/ });
    await check(feeding(String.raw`podAnnotations.a\\.io/login`, "a"), { message: /out of annotations/ });
  });

  test("marks the secret in a block of text, not the id before it", () =>
    check({
      "main.tf": "values = [<<EOT\ncloud: |\n  id=${var.key_id}\n  key=«${var.key}»\nEOT\n]",
      "variables.tf": 'variable "key_id" { sensitive = true }\nvariable "key" { sensitive = true }\n',
    }));

  test("has one hint for the many other members of a sensitive object", () =>
    check(
      withVariable(
        "a",
        "sensitive = true",
        'values = ["b: «${var.a.b}»\\nc: ${var.a.c}\\nd: ${var.a.d}\\ne: ${var.a.e}\\nf: «${var.a.token}»"]',
      ),
      {
        message: /"b" and 3 more/,
      },
    ));

  describe.each([
    ["default = {}", "values = [DOCUMENT, yamlencode(var.more)]"],
    ['default = ""', "values = [DOCUMENT, var.more]"],
    ["", "values = [DOCUMENT, var.more]"],
    ["default = []", "values = concat([DOCUMENT], var.more)"],
    ["default = {}", "values = [yamlencode(merge({ a = 1, password = «var.pw» }, var.more))]"],
    ["default = []", 'set = concat([{ name = "password", value = «var.pw» }], var.more)'],
    [
      "default = {}",
      'set {\n  name = "password"\n  value = «var.pw»\n}\ndynamic "set" {\n  for_each = var.more\n  content {\n    name = set.key\n    value = set.value\n  }\n}',
    ],
  ])("with %j", (body, main) => {
    test(`does not rise above a caller's value in ${main}`, () =>
      check(
        {
          ...withVariable(
            "more",
            body,
            main.replace("DOCUMENT", "yamlencode({ a = 1, password = «var.pw» })"),
          ),
          "pw.tf": 'variable "pw" { sensitive = true }\n',
        },
        { fixed: {} },
      ));
  });

  test("has one finding for a value that an alias repeats", () =>
    check(withVariable("a", "sensitive = true", 'values = ["user: &a «${var.a}»\\npassword: *a"]'), {
      severity: "warning",
      message: /"password" and 1 more/,
    }));
});

describe("secret-in-code", () => {
  const check = ruleTester(secretInCode);

  test.each(["auth.passwords[0]", "auth.passwords.0", "auth.tokens[1]"])("finds an item of %s", (name) =>
    check(entry(name, '"«k3X9Tq7w»"')),
  );

  test.each([
    entry("model.tokens", "4096"),
    entry("auth.tokens[0]", '"deploy-bot"'),
    entry("auth.usePasswords", '"k3X9Tq7w"'),
    entry("password", 'base64encode("changeme")'),
  ])("accepts %s", (main) => check(main));

  test.each([
    entry("password", 'base64encode("«walnut7»")'),
    'values = ["password: ${base64encode("«walnut7»")}"]',
  ])("sees through %s", (main) => check(main));

  test.each([
    "access_token: jwt",
    "reset-password: |\\n  import a.B\\n  def password = new File('/run/a').text",
    "db:\\n  enabled: false\\n  password: keycloak",
    "adminPassword: admin\\nadmin:\\n  existingSecret: login",
    "password: admin\\nexistingSecret: login",
  ])("accepts %s", (yaml) => check(`values = ["${yaml}"]`));

  test("accepts a stock password that an entry replaces", () =>
    check('values = ["password: admin"]\nset_sensitive = [{ name = "password", value = var.pw }]'));

  test.each([
    "db:\\n  enabled: false\\n  password: «k3X9Tq7w»",
    "password: «admin»\\nexistingSecret: ''",
    "login-password: «|\\n  log in with\\n  password = 'k3X9Tq7w'»",
    "password: «correct horse battery staple»",
  ])("finds %s", (yaml) => check(`values = ["${yaml}"]`));

  test("names a default once, whatever reads it", async () => {
    const release = (label: string) =>
      `resource "helm_release" "${label}" {\n  values = ["${label}Password: \${var.pw}\\ntoken: \${var.pw}"]\n}\n`;
    const findings = await check(withVariable("pw", 'default = "«walnut7»"', release("a") + release("b")), {
      message: /the secret in var\.pw:/,
    });
    expect(findings).toHaveLength(1);
  });

  test("doubts a default that is too short for AWS", async () => {
    const feeding = (key: string, text: string) =>
      withVariable("key", `default = "«${text}»"`, entry(key, "var.key"));
    await check(feeding("s3.awsSecretAccessKey", "k3X9Tq7wk3X9Tq7w"), { severity: "info" });
    await check(feeding("s3.awsSecretAccessKey", "k3X9Tq7w".repeat(5)), { severity: "warning" });
    await check(feeding("minio.awsSecretAccessKey", "k3X9Tq7wk3X9Tq7w"), { severity: "warning" });
    await check(feeding("store.secretAccessKey", "k3X9Tq7wk3X9Tq7w"), { severity: "warning" });
  });
});

describe("secret-variable-unmarked", () => {
  const check = ruleTester(secretVariableUnmarked);

  test.each(["type = string", 'default = ""'])("sees through base64encode, with %s", (body) =>
    check(withVariable("pw", body, entry("db.pass", '«"${base64encode("${var.pw}")}"»')), {
      message: /comes from var\.pw/,
    }),
  );

  test("accepts a hash", () =>
    check(withVariable("pw", "type = string", entry("db.pass", "bcrypt(var.pw)"))));
});
