import { describe, expect, test } from "vitest";
import { checkNow } from "../../../server/src/engine/check-paths.js";
import { select } from "../../../server/src/engine/selection.js";
import { placeholderNotEscaped } from "../../../server/src/rules/values/placeholder-not-escaped.js";
import { templateReadWithFile } from "../../../server/src/rules/values/template-read-with-file.js";
import { templateSyntax } from "../../../server/src/rules/values/template-syntax.js";
import { templateVariableMissing } from "../../../server/src/rules/values/template-variable-missing.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const HOST = { "v.tf": 'variable "host" {\n  default = "example.com"\n}\n' };
const heredoc = (line: string) => `values = [<<-YAML\n  ${line}\nYAML\n]`;
const rendering = (template: string, variables = "{}", call = "templatefile") => ({
  "main.tf": `values = [${call}("\${path.module}/v.tftpl", ${variables})]`,
  "v.tftpl": `${template}\n`,
});

describe("placeholder-not-escaped", () => {
  const check = ruleTester(placeholderNotEscaped);
  const FOREIGN = ["${POD}", "${PORT:-80}", "${env:POD}", "${__value.raw}", "${1}", "%{IP:client}", "%{[a]}"];

  describe.each(FOREIGN)("%s", (text) => {
    const values = { a: `x ${text}` };
    test("is escaped in a heredoc", () => check(heredoc(`a: x «${text}»`), { values }));
    test("is escaped in a string", () => check(`values = ["a: x «${text}»"]`, { values }));
    test("is escaped in a template", () => check(rendering(`a: x «${text}»`), { values }));
  });

  test("knows a dotted name that is no reference", async () => {
    await check(heredoc("a: «${env.HOME}»"), { values: { a: "${env.HOME}" } });
    await check(heredoc("a: ${aws_vpc.main} ${each.key} %{ for x in var.xs }${x.name}%{ endfor }"));
    await check(rendering("a: ${env.name}", "{ env = var.env }"));
  });

  test("prefers the variable of that name", () =>
    check({ "main.tf": heredoc("a: «${host}»"), ...HOST }, { values: { a: "example.com" } }));

  test("prefers the caller's variable in the caller's code", () => {
    const caller = (name: string) => `module "app" {\n  source = "./app"\n  url = "s3://${name}"\n}\n`;
    const app = 'variable "url" {}\nresource "helm_release" "a" {\n  values = ["a: ${var.url}"]\n}\n';
    return check(
      { "main.tf": caller("«${host}»"), "app/main.tf": app, ...HOST },
      { titles: ["Refer to var.host", "Write $${"], message: /Write var\.host/ },
    );
  });

  test("leaves the choice to the user where a variable's name is near", () =>
    check({ "main.tf": heredoc("a: «${hots}»"), ...HOST }, { message: /Write var\.host/, fixed: {} }));

  test("does not escape the release's own name", () => check('name = "«${stage}»-app"', { titles: [] }));

  test.each(["a: 1\n# replacement: ${1}", "a: 1 # or ${1}", "a: |\n  b\n  # replacement: ${1}"])(
    "accepts a group in the comment of %j",
    (template) => check(rendering(template)),
  );

  test("finds a group after a quoted hash, and a name in a comment", async () => {
    await check(rendering('a: "x #«${1}»"'));
    await check(rendering("#«${POD}»"));
  });

  test("follows it into a set value", () =>
    check('set = [{ name = "a", value = "x«${POD}»" }]', {
      fixed: 'set = [{ name = "a", value = "x$${POD}" }]',
    }));

  test.each(["a: $${POD} %%{IP:x}", "a: ${var.}", "a: %{ for x in [1] }${x}%{ endfor }", "a: %{endfi}"])(
    "is silent on %j",
    (line) => check(heredoc(line)),
  );
});

describe("template-variable-missing", () => {
  const check = ruleTester(templateVariableMissing);
  const marked = (template: string, variables?: string) => rendering(template, variables, "«templatefile»");

  test("passes the module's variable", () =>
    check(
      { ...marked("a: ${host}\nb: ${host}"), ...HOST },
      { message: /"host" in v\.tftpl on line 1/, values: { a: "example.com", b: "example.com" } },
    ));

  test("renames a misspelt key", () => check(marked("a: ${host}", '{ hots = "x" }'), { values: { a: "x" } }));

  test("leaves the choice to the user otherwise", () => check(marked("a: ${host}"), { fixed: {} }));

  test("explains that var is out of reach", () =>
    check(marked("a: ${var.host}"), { message: /cannot see var/ }));

  test("accepts loop variables and unknown maps", async () => {
    await check(rendering("%{ for x in xs }${x}: 1%{ endfor }", '{ xs = ["a"] }'));
    await check(rendering("a: ${host}", "merge(var.extra, { b = 1 })"));
  });

  test("accepts a map whose empty default callers fill", () =>
    check({
      ...rendering("a: ${host}", "merge(var.extra, { b = 1 })"),
      "v.tf": 'variable "extra" {\n  default = {}\n}\n',
    }));
});

test("template-syntax marks the template", () =>
  ruleTester(templateSyntax)(rendering("«%{ if true }»\na: 1"), { message: /never closed/ }));

describe("template-read-with-file", () => {
  const check = ruleTester(templateReadWithFile);
  const reading = (name: string, text: string, [open, close] = ["", ""]) => ({
    "main.tf": `values = [${open}file("\${path.module}/${name}")${close}]`,
    [name]: `${text}\n`,
    ...HOST,
  });

  test.each(["v.tftpl", "v.yaml"])("renders %s", (name) =>
    check(reading(name, "a: ${host}", ["«", "»"]), { values: { a: "example.com" } }),
  );

  test("looks into the blocks of a file named as a template", () =>
    check(reading("v.tftpl", "a: |\n  ${host}", ["«", "»"]), { values: { a: "example.com\n" } }));

  test("is an error when directives break the YAML", () =>
    check(reading("v.yaml", "%{ if on }\na: 1\n%{ endif }", ["«", "»"]), { severity: "error", titles: [] }));

  test.each([
    "a: ${GF_HOST}",
    "a: ${other}",
    "# a: ${host}",
    "dashboards:\n  title: ${host}",
    "run: |\n  host=a\n  ping ${host}",
  ])("is silent on %j", (text) => check(reading("v.yaml", text)));
});

test.each([
  [heredoc("a: ${PORT:-80}"), "placeholder-not-escaped"],
  [rendering("a: ${PORT:-80}"), "placeholder-not-escaped"],
  [rendering("a: ${PORT}"), "placeholder-not-escaped"],
  ['values = ["values.yaml"]', "values-holds-path"],
  [heredoc("podLabels: { a: off }"), "values-boolean-word"],
])("one mistake gives one finding: %j", (example, rule) => {
  const { engine, root } = engineWith(example);
  const findings = checkNow(engine, select(engine, [root])).filter(({ severity }) => severity !== "hint");
  expect(findings.map((finding) => finding.rule)).toEqual([rule]);
});

test("template_file asks for a variable only in the branch that uses it", () =>
  ruleTester(templateVariableMissing)(
    {
      "main.tf": "values = [data.template_file.values.rendered]",
      "data.tf":
        'variable "sso" { default = false }\ndata "template_file" "values" {\n  template = file("v.yaml")\n  vars = { sso = var.sso }\n}\n',
      "v.yaml": "a: 1\n%{ if sso ~}\nid: ${«client»}\n%{ endif ~}\n",
    },
    { severity: "warning", message: /^In this branch/ },
  ));
