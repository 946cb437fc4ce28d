import { CHECK_CODE, RENDER, SHOW_VALUES, type Signature } from "./signature.js";

const AT_VALUE = String.raw`(?:at <\$?(?<value>\.Values[\w.]{1,200})>: )?`;
const SHAPE = "chart-value-shape";
const MISSING = ["chart-value-required", "chart-key-unread"];

/** The chart's schema or templates reject the values. */
export const TEMPLATE_ERRORS: readonly Signature[] = [
  {
    id: "schema-violation",
    title: "The values break the chart's schema",
    match: [
      /specifications of the schema\(s\) in the following chart\(s\): (?<name>[\w.-]{1,100}): - (?:at ')?(?<key>[\w./()-]{1,200})'?:/,
      /values don't meet the specifications/,
    ],
    cause:
      "The values.schema.json of {{name|the chart}} rejects {{key|a value}}, and any other key that the error lists: its type is wrong, it is not an allowed value, or the key is unknown or required.",
    fix: 'Correct each listed key as the schema says. `set` makes `true` a boolean and digits an integer unless it has `type = "string"`, and leaves a decimal as a string, so pass decimal numbers in `values = [yamlencode(...)]`.',
    confirm: SHOW_VALUES,
    rules: [
      "chart-value-schema",
      SHAPE,
      "value-needs-string",
      "set-value-collection",
      "set-name-escaping",
      "values-boolean-word",
    ],
  },
  {
    id: "cluster-name-missing",
    title: "The chart needs clusterName",
    match: [/without a valid clusterName/],
    cause:
      "`clusterName` is a required value of the AWS Load Balancer Controller's chart, and it is unset or empty.",
    fix: "Add a `set` entry named `clusterName`, with the name of the EKS cluster.",
    confirm: SHOW_VALUES,
    rules: MISSING,
  },
  {
    id: "template-refuses",
    title: "The chart refuses these values",
    match: [/execution error at \((?<template>[^)]{1,300})\): (?<reason>.{1,200}?(?:[.!](?= |$)|$))?/],
    cause:
      "A required value is missing, or the chart does not allow this combination. {{template}} says: {{reason|see the error.}}",
    fix: "Set the value that the message names, in `set` or `values`. If it is set already, check its spelling and depth against the chart's values.yaml.",
    confirm: SHOW_VALUES,
    rules: [...MISSING, "set-value-null"],
  },
  {
    id: "range-over-text",
    title: "The chart gets text where it loops over a list",
    match: [new RegExp(`${AT_VALUE}range can't iterate over`)],
    cause:
      "The chart expects a list or map in {{value|a value}} and got a string. In `set`, `[a]` and JSON are plain text.",
    fix: 'Use `set_list`, write the list as `"{a,b}"`, or pass it in `values = [yamlencode(...)]`.',
    confirm: SHOW_VALUES,
    rules: ["set-value-collection", SHAPE],
  },
  {
    id: "template-nil",
    title: "The chart reads a value that is missing",
    match: [new RegExp(`${AT_VALUE}nil pointer evaluating`)],
    cause: "The chart reads {{value|a nested value}}, and a map above it is missing or null.",
    fix: "Set that value. If it is set already, check its spelling and depth, that no list index skips an item, and that `reuse_values` does not hide a newer chart's defaults.",
    confirm: SHOW_VALUES,
    rules: [...MISSING, SHAPE, "set-value-null", "set-list-index"],
  },
  {
    id: "template-wrong-type",
    title: "The chart gets a value of the wrong type",
    match: [
      new RegExp(
        `${AT_VALUE}(?:wrong type for value|interface conversion|can't evaluate field|error calling \\w{1,30}: incompatible types|invalid value; expected)`,
      ),
    ],
    cause:
      "A template cannot use {{value|a value}} with the type that it has: a string, number, boolean, list and map are not interchangeable.",
    fix: 'Give it the type that the chart\'s values.yaml shows. In `set`, add `type = "string"` to keep text, and escape a dot inside a key as `\\\\.`. Pass lists and maps in `values = [yamlencode(...)]`.',
    confirm: SHOW_VALUES,
    rules: [
      "value-needs-string",
      "set-name-escaping",
      "set-value-collection",
      "set-value-brace",
      "set-list-index",
      SHAPE,
    ],
  },
  {
    id: "rendered-invalid-yaml",
    title: "A template renders invalid YAML",
    match: [/YAML parse error on (?<template>[^\s:]{1,300})/],
    cause:
      "With these values, {{template}} renders YAML that does not parse. A value has another shape than the chart expects, or text that it prints without quotes or indentation.",
    fix: "Compare the values that the template uses with the chart's values.yaml. Escape dots inside `set` keys, and pass lists and maps in `values = [yamlencode(...)]`.",
    confirm: RENDER,
    rules: ["set-name-escaping", "set-value-collection", "set-value-brace", SHAPE],
  },
  {
    id: "values-file-invalid-yaml",
    title: "Some YAML does not parse",
    match: [/error converting YAML to JSON/],
    cause:
      "An item of `values`, or a file of the chart, is not valid YAML. The usual reasons are wrong indentation, a tab or a missing quote.",
    fix: "Correct the indentation at the line that the error names. Wrap multi-line text in `indent()`, or use `yamlencode()`.",
    confirm: CHECK_CODE,
    rules: ["values-interpolation-indent", "values-invalid-yaml"],
  },
  {
    id: "kubernetes-version",
    title: "The chart does not support this Kubernetes version",
    match: [
      /chart requires kubeVersion: (?<wanted>.{1,100}?) which is incompatible with Kubernetes (?<found>\S{1,60})/,
    ],
    cause: "The chart's kubeVersion is {{wanted}}, and the cluster is {{found}}.",
    fix: "Pin `version` to a chart that supports this cluster, or upgrade the cluster. For `helm_template`, set `kube_version`.",
    confirm: "kubectl version",
    rules: ["chart-version-unpinned", "chart-retired"],
  },
];
