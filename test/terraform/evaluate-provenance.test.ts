import { expect, test } from "vitest";
import { textOf } from "../../server/src/text/source.js";
import { failures, plain, run, sourceOf, textIn } from "./evaluate-support.js";

const setting = {
  locals: { domain: '"example.com"', port: "8080" },
  files: {
    "values.yaml": "image:\n  tag: v1\nscript: |\n  first\n  second\nreplicas: 0x10\n",
    "values.tftpl": "host: ${host}\n",
  },
};

test.each([
  ['"www.${domain}"', "example", "main.tf: example"],
  ['"a\\tb"', "\t", "main.tf: \\t"],
  ['":${port}"', "80", "main.tf: 8080"],
  ['[for k, v in { colour = 1 } : "a.${k}"][0]', "lou", "main.tf: lou"],
  ['file("values.yaml")', "tag", "values.yaml: tag"],
  ['templatefile("values.tftpl", { host = domain })', "host", "values.tftpl: host"],
  ['templatefile("values.tftpl", { host = domain })', "com", "main.tf: com"],
  ['templatestring(file("values.tftpl"), { host = domain })', "host", "values.tftpl: host"],
  ['templatestring("$${a} at ${domain}", { a = 1 })', "example", "main.tf: example"],
  ["yamlencode({ ingress = { host = domain } })", "ingress", "main.tf: ingress"],
  ["jsonencode({ host = domain })", "example", "main.tf: example"],
  ['yamldecode(file("values.yaml")).image.tag', "v1", "values.yaml: v1"],
  ['yamldecode(file("values.yaml")).script', "second", "values.yaml: second"],
  ['yamldecode(file("values.yaml")).replicas', "16", "values.yaml: 0x10"],
  ['keys(yamldecode(file("values.yaml")))[0]', "image", "values.yaml: image"],
  ['jsondecode("[\\"one\\", \\"two\\"]")[1]', "two", "main.tf: two"],
])("in %s, %j comes from %s", (expression, part, source) => {
  expect(sourceOf(run(expression, setting), part)).toBe(source);
});

test("text remembers each interpolation that it passed through", () => {
  const { runs } = textIn(
    run('"https://${host}/"', { locals: { ...setting.locals, host: '"a.${domain}"' } }),
  );
  expect(runs.map(({ text, via = [] }) => [text, ...via.map(({ span }) => textOf(span))])).toEqual([
    ["https://"],
    ["a.", "${host}"],
    ["example.com", "${host}", "${domain}"],
    ["/"],
  ]);
});

test("a member keeps its site and how its key is written, also through a conversion", () => {
  const value = run('{ bare = port, "quoted" = 1 }', { ...setting, type: "map(string)" });
  const members = value.kind === "map" ? [...value.members.values()] : [];
  expect(members.map((each) => [each.key.runs[0]?.quoting, each.site && textOf(each.site)])).toEqual([
    ["name", "port"],
    ["quoted", "1"],
  ]);
  expect(members.map((each) => textOf(each.value.origin))).toEqual(["8080", "1"]);
});

test("encoded text keeps its argument", () => {
  const value = run("yamlencode({ a = port })", setting);
  expect(value.kind === "string" && value.encodes && plain(value.encodes)).toEqual({ a: 8080 });
});

test("a failure in a template held in a string lands in the string", () => {
  const value = run('templatestring("a: $${missing}", {})');
  expect(failures(value)).toEqual(["template-variable: missing at missing"]);
});
