import { CHECK_CODE, SHOW_VALUES, type Signature } from "./signature.js";

const PARSING = String.raw`[Ff]ailed parsing key "(?<key>(?:[^"\\]|\\.){1,300})"`;

/** With the entry's name, or without it where the paste starts later. */
function parsing(reason: RegExp): RegExp[] {
  return [new RegExp(`${PARSING} with value .{0,2000}?(?:${reason.source})`), reason];
}

const ROTATE = "The provider prints the value in this error, so replace it if it is a secret.";

/** The provider cannot read a `set` entry or an item of `values`. */
export const INPUT_ERRORS: readonly Signature[] = [
  {
    id: "set-comma",
    title: "A comma splits a set value",
    match: parsing(/key (?:map )?"[^"]{0,300}" has no value/),
    cause:
      "The value of {{key|a set entry}} holds an unescaped comma. Helm ends the value there and reads the rest as another key.",
    fix: `Escape each comma as \`\\\\,\`, for example with \`replace(value, ",", "\\\\,")\`, or pass the text in \`values = [yamlencode(...)]\`. For a list, use \`set_list\` or \`{a,b}\`. \`type = "string"\` does not help. ${ROTATE}`,
    confirm: SHOW_VALUES,
    rules: [
      "set-value-comma",
      "set-value-collection",
      "set-value-brace",
      "secret-generated-characters",
      "set-name-invalid",
    ],
  },
  {
    id: "set-brace",
    title: "A set value starts with a brace",
    match: parsing(/list must terminate with '\}'/),
    cause:
      "The value of {{key|a set entry}} starts with a brace, `{`, so Helm reads it as a list and finds no end to it.",
    fix: `Escape the brace as \`\\\\{\` and each comma as \`\\\\,\`, or pass the text in \`values = [yamlencode(...)]\`. ${ROTATE}`,
    confirm: SHOW_VALUES,
    rules: ["set-value-brace", "secret-generated-characters"],
  },
  {
    id: "set-index",
    title: "A set name has a bad list index",
    match: parsing(
      /error parsing index|unexpected data at end of array index|negative -?\d{1,20} index not allowed|is greater than maximum supported index|panic: runtime error: index out of range \[-/,
    ),
    cause:
      "Helm cannot read a list index in {{key|a set entry}}: brackets must hold a whole number from 0 to 65536.",
    fix: "Write the index as `name[0].key`, and escape a bracket that is part of a key as `\\\\[`. If the brackets are in the value, such as JSON, escape its commas or pass it in `values = [yamlencode(...)]`.",
    confirm: SHOW_VALUES,
    rules: ["set-list-index", "set-name-invalid", "set-value-comma", "set-value-collection"],
  },
  {
    id: "set-conflict",
    title: "One key is set as both a scalar and a map or list",
    match: parsing(/(?:unable to parse key|panic): interface conversion/),
    cause:
      "The name of {{key|a set entry}} leads through a key that another `set` entry, or `values`, has already made a string or another type. Provider 2 reports this conflict; provider 3 crashes with a panic.",
    fix: "Remove the shorter entry or use the deeper key: `image.repository` beside `image.tag`, not `image`. If a dot is part of a key, escape it as `\\\\.`.",
    confirm: SHOW_VALUES,
    rules: ["set-conflict", "set-name-escaping", "set-list-index"],
  },
  {
    id: "set-unreadable",
    title: "The provider cannot parse a set entry",
    match: [new RegExp(PARSING), /Failed parsing value/],
    cause:
      "Helm reads {{key|each set entry}} like `--set`, where a comma, a leading brace, a backslash, a dot and a bracket all have a meaning.",
    fix: `Escape those characters with \`\\\\\`, or pass the value in \`values = [yamlencode(...)]\`. ${ROTATE}`,
    confirm: SHOW_VALUES,
    rules: ["set-value-comma", "set-value-brace", "set-name-invalid", "set-conflict", "set-list-index"],
  },
  {
    id: "values-not-a-map",
    title: "An item of values is not a YAML map",
    match: [/cannot unmarshal \w{1,10} into Go value of type (?:map\[|chartutil\.Values)/],
    cause:
      "An item of `values` is not a map of YAML keys. Most often it is a file's path where the file's contents belong.",
    fix: 'Read the file with `values = [file("${path.module}/values.yaml")]` or `templatefile()`, or build the item with `yamlencode({ ... })`.',
    confirm: SHOW_VALUES,
    rules: ["values-holds-path", "values-type", "values-invalid-yaml"],
  },
  {
    id: "values-invalid-yaml",
    title: "An item of values is not valid YAML",
    match: [
      /(?:--->|^) ?error converting YAML to JSON: yaml: (?<line>line \d{1,9})/,
      /(?:--->|^) ?error (?:converting YAML to JSON|unmarshaling JSON)|Error unmarshaling values/,
    ],
    cause:
      "The YAML in an item of `values` does not parse near {{line|some line}} of the text that Terraform produced. The usual reasons are wrong indentation, a tab, a missing quote, or multi-line text interpolated without indentation.",
    fix: "Correct the indentation, with spaces, and quote text that holds `: ` or starts with a sign. Wrap multi-line text in `indent()`, or build the item with `yamlencode()`. The provider prints the whole item in this error, so replace any secret in it.",
    confirm: CHECK_CODE,
    rules: ["values-interpolation-indent", "values-invalid-yaml", "template-read-with-file"],
  },
];
