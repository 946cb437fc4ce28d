import { describe, expect, test } from "vitest";
import { release } from "../helm/edit-support.js";
import { entries, moduleWith } from "./support.js";

const VARIABLES = `variable "on" { type = bool }
variable "replicas" { type = number }
variable "bytes" { type = number }
variable "cluster_name" { type = string }
variable "extra" { type = string }
variable "image_tag" { type = string }
variable "flag" {
  type    = string
  default = "true"
}
variable "hidden_name" {
  type      = string
  sensitive = true
}
variable "settings" { default = {} }
resource "aws_iam_role" "app" {}
locals { size = "3" }
`;

describe.each([2, 3] as const)("provider %i", (major) => {
  const move = (body: string, at?: string) =>
    moduleWith(major, { "variables.tf": VARIABLES }).move(release(body), at);

  test("writes nested keys, lists and guessed types", () => {
    const body = entries(
      major,
      [String.raw`"podAnnotations.example\\.com/a"`, String.raw`"x\\,y" # why`],
      ['"rbac.create"', '"true"'],
      ['"rbac.id"', '"12"', '"string"'],
      ['"env[0].name"', '"A"'],
      ['"args"', '"{a,1}"'],
    );
    expect(move(body)).toEqual({
      title: "Move all 5 set entries into values",
      text: release(`values = [
  yamlencode({
    podAnnotations = {
      # why
      "example.com/a" = "x,y"
    }
    rbac = {
      create = true
      id     = "12"
    }
    env = [
      {
        name = "A"
      },
    ]
    args = ["a", 1]
  }),
]`),
    });
  });

  test("joins the last yamlencode, and moves only the selected entry", () => {
    const values = (more: string) => `values = [yamlencode({\n  image = {\n${more}\n  }\n})]\n\n`;
    const body =
      values('    tag = "v1"') + entries(major, ['"image.registry"', '"r" # mirror'], ['"b"', "1"]);
    expect(move(body, "image.registry")).toEqual({
      title: "Move this set entry into values",
      text: release(
        values('    tag = "v1"\n    # mirror\n    registry = "r"') + entries(major, ['"b"', "1"]),
      ),
    });
  });

  test.each([
    ["var.on", "var.on"],
    ["var.replicas", "var.replicas"],
    ['"${var.cluster_name}"', "var.cluster_name"],
    ["aws_iam_role.app.arn", "aws_iam_role.app.arn"],
    ['var.on ? "true" : "false"', 'tobool(var.on ? "true" : "false")'],
    ["local.size", "tonumber(local.size)"],
    ['"a\\\\,${var.image_tag}"', '"a,${var.image_tag}"'],
    ["0.5", '"0.5"'],
  ])("carries %s over", (value, expected) => {
    expect(move(entries(major, ['"a"', value]))?.text).toContain(` a = ${expected}\n`);
  });

  test.each([
    "var.extra",
    "var.image_tag",
    "var.flag",
    "var.bytes",
    "var.hidden_name",
    "1000000",
    'var.on ? "1" : "auto"',
  ])("leaves %s, and says so", (value) => {
    const moved = move(entries(major, ['"a"', value], ['"b"', "1"]));
    expect(moved?.title).toBe("Move 1 of the release's 2 set entries into values");
    expect(moved?.text).toContain(`value = ${value}\n`);
  });

  test.each([
    ["a secret", entries(major, ['"auth.password"', '"hunter2"'])],
    ["an item of a list from a document", `values = ["env: [a, b]"]\n${entries(major, ['"env[0]"', '"c"'])}`],
    [
      "an item whose sibling stays",
      entries(major, ['"env[0].value"', "var.extra"], ['"env[0].name"', '"A"']),
    ],
    ["an entry that overrides one that stays", entries(major, ['"a"', "var.extra"], ['"a"', "1"])],
    ["a mistake", entries(major, ['"podAnnotations.example.com/a"', '"x"'])],
    ["ignored changes", `${entries(major, ['"a"', "1"])}\nlifecycle {\n  ignore_changes = [values]\n}`],
  ])("offers nothing for %s", (_, body) => expect(move(body)).toBeUndefined());
});

test("an entry moves past a loop only if the loop applies after it", () => {
  const { move } = moduleWith(3, { "variables.tf": VARIABLES });
  const [loop, fixed] = [
    "[for k, v in var.settings : { name = k, value = v }]",
    '[{ name = "a", value = 1 }]',
  ];
  expect(move(release(`set = concat(${fixed}, ${loop})`))?.text).toContain("a = 1");
  expect(move(release(`set = concat(${loop}, ${fixed})`))).toBeUndefined();
});

test("keeps Windows line ends, and comments in a list that hugs its items", () => {
  const crlf = (body: string) => release(body).replaceAll("\n", "\r\n");
  const body =
    'set = [{\n  # first\n  name  = "a"\n  value = 1\n  }, {\n  name  = "b" // second\n  value = "x"\n}]';
  expect(moduleWith(3).move(crlf(body))?.text).toBe(
    crlf('values = [\n  yamlencode({\n    # first\n    a = 1\n    // second\n    b = "x"\n  }),\n]'),
  );
});
