import { RENDER, SHOW_VALUES, type Signature } from "./signature.js";

const FIELD = String.raw`into Go struct field \w{0,60}\.(?<field>[\w.-]{1,200})`;

/** The chart renders, and the result is not a valid Kubernetes object. */
export const MANIFEST_ERRORS: readonly Signature[] = [
  {
    id: "value-not-a-string",
    title: "A boolean or number arrives where a string belongs",
    match: [
      new RegExp(`cannot unmarshal (?<type>bool|number) ${FIELD} of type string`),
      /cannot unmarshal (?<type>bool|number) into Go (?:value of type string|struct field (?!\S{1,200} of type))/,
      /ReadString: expects " or n, but found [tf\d]|expected string, got &value\.valueUnstructured|got "(?:boolean|integer|number)", expected "string"/,
    ],
    cause:
      "Kubernetes needs a string in {{field|an annotation, label or env value}} and got a {{type|bool or number}}. Helm converts `true`, `false` and digits in `set`, and YAML also reads bare `yes`, `no`, `on` and `off` as booleans.",
    fix: 'Add `type = "string"` to that `set` entry, or quote the value in YAML. Every annotation, label, nodeSelector and env value must be a string.',
    confirm: SHOW_VALUES,
    rules: ["value-needs-string", "values-boolean-word", "set-type"],
  },
  {
    id: "key-split-at-dots",
    title: "A map arrives where a string belongs",
    match: [
      new RegExp(`cannot unmarshal object ${FIELD} of type string`),
      /cannot unmarshal object into Go value of type string|ReadString: expects " or n, but found \{|got "map", expected "string"/,
    ],
    cause:
      "Kubernetes needs a string in {{field|an annotation or label}} and got a nested map. Helm splits a `set` name at each unescaped dot, also inside an annotation or label key.",
    fix: "Escape the dots inside the key, and only those, with two backslashes: `podAnnotations.prometheus\\\\.io/scrape`. Or pass the key in `values = [yamlencode(...)]`, where it needs no escapes.",
    confirm: SHOW_VALUES,
    rules: ["set-name-escaping", "values-key-set-syntax"],
  },
  {
    id: "list-for-string",
    title: "A list arrives where a string belongs",
    match: [new RegExp(`cannot unmarshal array ${FIELD} of type string`), /got "array", expected "string"/],
    cause:
      "Kubernetes needs a string in {{field|a field}} and got a list. Helm reads a `set` value in braces, such as `{a,b}` or JSON, as a list.",
    fix: "Escape the leading brace as `\\\\{` and each comma as `\\\\,`, or pass the text in `values = [yamlencode(...)]`.",
    confirm: SHOW_VALUES,
    rules: ["set-value-brace", "set-value-collection"],
  },
  {
    id: "map-for-list",
    title: "A map arrives where a list belongs",
    match: [new RegExp(`cannot unmarshal object ${FIELD} of type \\[\\]`), /got "map", expected "array"/],
    cause:
      "Kubernetes needs a list in {{field|a field}} and got a map. In a `set` name, `.0.` or a missing index makes a map.",
    fix: "Write the index in brackets, as in `env[0].name`, or give the whole list in `values = [yamlencode(...)]`.",
    confirm: SHOW_VALUES,
    rules: ["set-list-index", "chart-value-shape", "set-value-collection"],
  },
  {
    id: "value-wrong-type",
    title: "A value has the wrong type",
    match: [
      new RegExp(`cannot unmarshal (?<type>\\w{1,10}) ${FIELD} of type (?<wanted>\\S{1,100})`),
      /got "(?<type>\w{1,10})", expected "(?<wanted>\w{1,10})"/,
    ],
    cause:
      "Kubernetes needs {{wanted}} in {{field|a field}} and got a {{type}}. A `set` value that looks like YAML or JSON stays a string.",
    fix: 'Pass lists and maps in `values = [yamlencode(...)]`, or a plain list with `set_list`. For a number or boolean, remove the quotes or `type = "string"`.',
    confirm: SHOW_VALUES,
    rules: [
      "set-value-collection",
      "set-value-brace",
      "chart-value-shape",
      "set-type",
      "set-list-index",
      "set-value-null",
    ],
  },
  {
    id: "number-in-exponent-form",
    title: "A number is printed with an exponent",
    match: [/[":]\d\.\d{1,20}e\+\d\d\b/],
    cause:
      "A long number, such as an image tag or an account id, was read as a float, and the chart printed it with an exponent.",
    fix: 'Make it a string: quote it in YAML, or use `set` with `type = "string"`.',
    confirm: SHOW_VALUES,
    rules: ["value-needs-string"],
  },
  {
    id: "placeholder-reached-cluster",
    title: "A placeholder was never filled in",
    match: [/Invalid value: "[^"$]{0,100}\$\{(?<name>[\w.]{1,60})\}/],
    cause: "The text `${{{name}}}` reached the cluster as it is, since `file()` does not fill in a template.",
    fix: "Read the file with `templatefile()`, and pass {{name}} in its map.",
    confirm: SHOW_VALUES,
    rules: ["template-read-with-file"],
  },
  {
    id: "key-invalid",
    title: "An annotation or label is not valid",
    match: [
      /(?<field>(?:metadata|spec)\.(?:[\w.]{1,100}\.)?(?:annotations|labels|nodeSelector)): Invalid value/,
    ],
    cause:
      "Kubernetes rejects a key or value in {{field}}. Helm keeps quotes and surplus backslashes in a `set` name as part of the key.",
    fix: "Remove the quotes from inside the name, and escape each dot of the key with exactly two backslashes: `annotations.example\\\\.com/name`. Keys in `values` take no escapes. A label's value has at most 63 letters, digits, dots, dashes and underscores.",
    confirm: SHOW_VALUES,
    rules: ["set-name-escaping", "values-key-set-syntax", "set-name-equals"],
  },
  {
    id: "api-removed",
    title: "The chart uses an API that Kubernetes has removed",
    match: [
      /no matches for kind "(?<kind>\w{1,100})" in version "(?<api>(?:extensions|apps|batch|policy|autoscaling|(?:networking|rbac\.authorization|apiextensions|admissionregistration|apiregistration|scheduling|storage|certificates)\.k8s\.io)\/v\d(?:alpha|beta)\d)"/,
    ],
    cause:
      "The chart creates a {{kind}} as {{api}}, an API version that was removed from Kubernetes. The chart is too old for this cluster.",
    fix: "Upgrade `version` to a newer chart, or move to its successor; `tfhelm upgrade` lists the versions. If an installed release still holds the old API, the helm-mapkubeapis plugin rewrites it.",
    confirm: "kubectl api-versions",
    rules: ["chart-retired"],
  },
  {
    id: "crd-missing",
    title: "A custom resource comes before its CRD",
    match: [
      /no matches for kind "(?<kind>\w{1,100})" in (?:version|group) "(?<group>[^"/]{1,200})/,
      /no matches for kind|API did not recognize GroupVersionKind|ensure CRDs are installed first/,
    ],
    anyResource: true,
    cause:
      "The cluster has no CRD for {{kind|this kind}} in {{group|its group}} yet. `kubernetes_manifest` needs the CRD already at plan, so it cannot share an apply with the release that installs it.",
    fix: "For a release, put the one that installs the CRDs in `depends_on`, and turn on its CRD option. For `kubernetes_manifest`, `depends_on` does not help: move the object into a small chart of its own, `kubectl_manifest`, or a separate state that is applied afterwards.",
    confirm: "kubectl api-resources --api-group {{group}}",
    rules: ["crd-in-same-apply"],
  },
  {
    id: "field-immutable",
    title: "The upgrade changes a field that cannot change",
    match: [
      /cannot patch "(?<name>[^"]{1,253})" with kind (?<kind>\w{1,100}).{0,3000}?(?:immutable|updates to statefulset spec)/,
      /field is immutable|updates to statefulset spec/,
    ],
    cause:
      "The new chart or values change an immutable field of {{kind|an object}} {{name|in the release}}, such as a selector or a volume claim.",
    fix: "Undo that change, or delete the object so that the next apply can recreate it. `kubectl delete {{kind}} {{name}} -n {{namespace}} --cascade=orphan` leaves its pods running.",
    confirm: "kubectl get {{kind}} {{name}} -n {{namespace}} -o yaml",
    rules: ["chart-version-unpinned"],
  },
  {
    id: "field-required",
    title: "An object lacks a required field",
    match: [
      /(?<field>\b(?:spec|metadata)\.[\w.[\]]{1,200}): Required value/,
      /unknown object type "nil" in (?<field>\S{1,200})/,
    ],
    cause:
      "The rendered object has nothing in {{field}}. A value is empty or null, or a list index in `set` skips an item, which leaves a null there.",
    fix: "Set the value. Number list items from `[0]` without gaps, or give the whole list in `values`: it replaces the chart's default list.",
    confirm: SHOW_VALUES,
    rules: ["set-list-index", "values-list-replaced", "set-value-null"],
  },
  {
    id: "webhook-denied",
    title: "An admission webhook rejects an object",
    match: [/admission webhook "(?<webhook>[^"]{1,200})" denied the request/],
    cause: "The webhook {{webhook}} refused one of the chart's objects, for the reason that ends the error.",
    fix: "Change the values so that the object meets that policy, or have the policy exempt it.",
    confirm: RENDER,
    rules: [],
  },
  {
    id: "object-invalid",
    title: "Kubernetes rejects an object of the chart",
    match: [
      /(?<kind>\b[A-Z][\w.]{1,100}) "(?<name>[^"]{1,253})" is invalid: (?!data: Too long)\[?(?<field>[\w.[\]]{1,200})/,
      /error validating data: /,
    ],
    cause:
      "The API server does not accept {{field|a field}} of {{kind|an object}} {{name|that the chart renders}}.",
    fix: "Find that field in the rendered manifest, and correct the value that it comes from. Names of objects mostly derive from the release's `name`.",
    confirm: RENDER,
    rules: ["template-read-with-file", "set-name-escaping", "set-list-index", "set-value-null"],
  },
];
