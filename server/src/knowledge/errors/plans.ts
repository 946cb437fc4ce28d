import { SHOW_CHART, type Signature } from "./signature.js";

/** Apply, or the chart itself, contradicts the plan. */
export const PLAN_ERRORS: readonly Signature[] = [
  {
    id: "plan-lost-chart",
    title: "The chart was there at plan and not at apply",
    match: [/\.version: was known, but now unknown/],
    cause:
      "The provider took `version` from the chart while planning, and could not load the chart while applying. It hides that error. Usually `chart` is a local path that exists only on the machine or in the CI job that made the plan; or the repository was unreachable.",
    fix: 'Make the chart travel with the module, as `chart = "${path.module}/chart"`, in every branch of a conditional, or publish it to a repository. Pinning `version` only uncovers the real error. Run the command below where apply runs.',
    confirm: SHOW_CHART,
    rules: ["local-chart-absolute-path", "local-chart-missing", "chart-shadowed", "chart-version-unpinned"],
  },
  {
    id: "plan-other-version",
    title: "The chart's version changed between plan and apply",
    match: [
      /\.version: was cty\.StringVal\("(?<planned>[^"]{0,60})"\), but now cty\.StringVal\("(?<found>[^"]{0,60})"\)/,
    ],
    cause:
      "The plan has chart version {{planned}}, and apply found {{found}}. Either `version` is unset or unknown until apply, or a local chart has another version in its Chart.yaml.",
    fix: "Pin `version` to an exact version that is known at plan, equal to Chart.yaml for a local chart, and plan again.",
    confirm: SHOW_CHART,
    rules: ["chart-version-unpinned", "chart-version-invalid", "chart-shadowed", "local-chart-absolute-path"],
  },
  {
    id: "plan-other-path",
    title: "The chart's path changed between plan and apply",
    match: [/\.chart: was cty\.StringVal/],
    cause:
      "`chart` is an absolute path, as from `abspath()` or `path.cwd`, and the plan was applied in another folder.",
    fix: 'Keep the path relative: `chart = "${path.module}/chart"`.',
    confirm: "terraform plan",
    rules: ["local-chart-absolute-path"],
  },
  {
    id: "plan-inconsistent",
    title: "The release changed between plan and apply",
    match: [
      /(?:invalid|unexpected) new value(?: for|:) (?<attribute>\.\w{1,60})/,
      /Provider produced inconsistent (?:final plan|result)/,
    ],
    cause:
      "At apply the provider got another value for {{attribute|an attribute}} than it had planned. The chart or its version changed in between, an input was unknown at plan, or the provider has a bug.",
    fix: "Pin `version`, keep the chart and the values files the same between plan and apply, and plan again. If it persists, turn off the `manifest` experiment and upgrade the provider.",
    confirm: "terraform plan",
    rules: ["chart-version-unpinned", "local-chart-absolute-path", "chart-version-invalid"],
  },
  {
    id: "version-not-exact",
    title: "version is not the chart's exact version",
    match: [
      /version in the configuration is "(?<given>[^"]{0,60})" but the planned version is "(?<planned>[^"]{0,60})"/,
      /Planned version is different from configured version/,
    ],
    cause:
      '`version` is "{{given|a range}}", and the chart that Helm found is {{planned|another version}}. Provider 3 accepts only the exact version: no range, constraint or value that is unknown until apply.',
    fix: 'Pin the exact version: `version = "{{planned|X.Y.Z}}"`. For a local chart, remove `version`.',
    confirm: SHOW_CHART,
    rules: ["chart-version-invalid", "chart-shadowed"],
  },
];
