import { CHECK_CODE, type Signature, VALIDATE } from "./signature.js";

/** Terraform itself rejects the code. */
export const CONFIGURATION_ERRORS: readonly Signature[] = [
  {
    id: "timeout-not-a-number",
    title: "timeout is not a number",
    match: [/attribute "timeout": a number is required/],
    cause: "`timeout` is a number of seconds, not a duration such as `5m`.",
    fix: "Write the seconds: `timeout = 300` for five minutes, `timeout = 600` for ten.",
    confirm: VALIDATE,
    rules: ["release-timeout-unit"],
  },
  {
    id: "values-wrong-type",
    title: "values is not a list of strings",
    match: [/attribute "values": (?:list of string|element \d{1,9}: string) required/],
    cause: "`values` takes a list of strings, each of them YAML text. It got a single string, or a map.",
    fix: 'Put the text in brackets, `values = [file("values.yaml")]`, and encode a map as `values = [yamlencode({ ... })]`.',
    confirm: VALIDATE,
    rules: ["values-type"],
  },
  {
    id: "set-value-wrong-type",
    title: "A set value is a list or a map",
    match: [/attribute "value": string required/],
    cause: "The `value` of a `set` entry must be a string, and this one is a list or a map.",
    fix: 'Pass it in `values = [yamlencode({ ... })]`. For a list of plain strings, `set_list` or `"{a,b}"` also works.',
    confirm: VALIDATE,
    rules: ["set-value-collection"],
  },
  {
    id: "set-value-missing",
    title: "A set value is null or missing",
    match: [/The argument "set\w{0,10}\.\d{1,12}\.value" is required/, /The argument "value" is required/],
    cause: "A `set` entry has no `value`, or a null one, which Helm provider 2 rejects.",
    fix: 'Give it a value, or filter optional entries out with `dynamic "set"` and `if value != null`. The string `"null"` removes a key of the chart.',
    confirm: VALIDATE,
    rules: ["set-value-null"],
  },
  {
    id: "set-type-invalid",
    title: "A set entry has an unknown type",
    match: [/type (?:to be|value must be) one of:? \["?auto/],
    cause: "The `type` of a `set` entry is neither `auto` nor `string`.",
    fix: 'Write `type = "string"`, or remove `type`: Helm recognises numbers and booleans by itself.',
    confirm: VALIDATE,
    rules: ["set-type"],
  },
  {
    id: "file-missing",
    title: "A file does not exist",
    match: [/no file exists at "?(?<path>[^";]{1,300}?)"?[;.]? this function/, /no file exists at/],
    anyResource: true,
    cause:
      "Terraform finds no file at {{path|the path}}. A relative path starts at the folder where Terraform runs, not at the module's.",
    fix: 'Correct the path and start it with the module\'s folder: `file("${path.module}/values.yaml")`. Check that the file is committed.',
    confirm: "ls -l {{path}}",
    rules: ["file-not-found"],
  },
  {
    id: "template-variable-missing",
    title: "A template uses a variable that it is not given",
    match: [
      /vars map does not contain key "(?<key>[\w-]{1,100})"(?:, referenced at (?<place>[^,]{1,300}))?/,
      /"templatefile" failed: (?<place>[^,]{1,300}),.{0,100}?There is no variable named "(?<key>[\w-]{1,100})"/,
    ],
    anyResource: true,
    cause:
      "{{place|The template}} uses the variable {{key}}, which is not in the map passed to `templatefile()`.",
    fix: "Add {{key}} to the vars map. If the placeholder is meant for the chart or a shell, escape it as `$${{{key}}}`.",
    confirm: VALIDATE,
    rules: ["template-variable-missing"],
  },
  {
    id: "single-backslash",
    title: "A string has a single backslash",
    match: [/Invalid escape sequence|is not a valid escape sequence selector/],
    anyResource: true,
    cause:
      "In a quoted string Terraform reads a backslash as the start of its own escape, and has none like `\\.` or `\\,`.",
    fix: "Double the backslash, as in `prometheus\\\\.io/scrape`, so that Helm gets one.",
    confirm: VALIDATE,
    rules: ["syntax-error", "set-name-escaping"],
  },
  {
    id: "placeholder-read-as-reference",
    title: "Terraform reads a placeholder as a reference",
    match: [
      /Invalid reference|A reference to a resource type must be followed|Extra characters after interpolation/,
    ],
    code: /\$\{|^$/,
    cause:
      "Terraform evaluates every `${...}` in a string or heredoc, and this one names nothing that it knows.",
    fix: "If the placeholder is meant for the chart or a shell, escape it as `$${NAME}`. For a Terraform variable, write `${var.NAME}`.",
    confirm: CHECK_CODE,
    rules: ["placeholder-not-escaped", "syntax-error"],
  },
];
