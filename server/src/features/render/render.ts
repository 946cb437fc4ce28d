import { withChartData } from "../../engine/check-paths.js";
import type { Engine } from "../../engine/engine.js";
import { UserError } from "../../engine/user-error.js";
import type { Release } from "../../helm/release.js";
import { sensitiveTextOfRelease } from "../../helm/sensitive-text.js";
import { inputSpan } from "../../helm/values/node.js";
import { formatPath } from "../../helm/values/tree.js";
import { toBool, toText } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Span } from "../../text/source.js";
import { escapeInvisible } from "../invisible.js";
import { PRESENCE_NOTES } from "../values/notes.js";
import { blame } from "./blame.js";
import { helmInput, type HelmInput, SENSITIVE, UNKNOWN_PREFIX } from "./helm-input.js";

export type Rendering =
  | { readonly status: "rendered"; readonly yaml: string }
  | { readonly status: "failed"; readonly message: string; readonly at: Span };

const NO_HELM =
  'Rendering needs the helm program, which is not on PATH. Install it as https://helm.sh/docs/intro/install/ describes, or with "brew install helm" or "winget install Helm.Helm".';

/** The release's manifests, by `helm template`. Throws a `UserError` where no release could be rendered. */
export async function render(engine: Engine, release: Release, showSensitive = false): Promise<Rendering> {
  if (!engine.mayReachOut || engine.configFor(release.resource.instance.module.directory).offline) {
    throw new UserError(
      "Rendering runs helm, which tfhelm does not do offline or in an untrusted workspace.",
    );
  }
  const failed = (message: string, at = release.header): Rendering => ({
    status: "failed",
    message: showSensitive ? message : sensitiveTextOfRelease(release).hide(message),
    at,
  });
  if (release.error) {
    const { input, message } = release.error;
    return failed(`The provider rejects the values: ${message}`, inputSpan(input));
  }
  const chart = await withChartData(engine, () => release.chart.load());
  if (chart?.status !== "ready") {
    return failed(
      chart?.status === "unavailable"
        ? chart.message
        : "Its chart or version is known only at plan or apply.",
    );
  }

  const input = helmInput(release.values, showSensitive);
  const args = argumentsFor(release, input, await engine.charts.pathOfChart(chart.value), showSensitive);
  const result = await engine.host.run("helm", args, input.json);
  if (result.status === "missing") throw new UserError(NO_HELM);
  if (result.status === "failed") return failed(`helm did not finish: ${result.cause}.`);
  const { name, version } = chart.value.metadata;
  if (result.code === 0)
    return {
      status: "rendered",
      yaml: heading(release, input, release.chart.hide(`${name} ${version}`)) + result.stdout,
    };

  const error = result.stderr
    .replace(/^(level=WARN|WARNING|Use --debug).*$/gm, "")
    .replace(/^Error: /m, "")
    .trim();
  const cause = blame(error, release.values);
  if (!cause) return failed(`The chart fails to render: ${error}`);
  const path = formatPath(cause.path);
  const isPlaceholder = [...input.unknown, ...input.sensitive].some((other) => formatPath(other) === path);
  return failed(
    `The chart fails on ${isPlaceholder ? "the placeholder for " : ""}${path}: ${error}`,
    cause.node.span,
  );
}

function argumentsFor(
  { resource }: Release,
  input: HelmInput,
  chartPath: string,
  showSensitive: boolean,
): string[] {
  const known = (name: string): string | undefined => {
    const value = resource.argument(name)?.value;
    const text = value && toText(value);
    // Names take fewer characters than other placeholders have.
    if (text && hasMark(text, Mark.sensitive) && !showSensitive) return "sensitive";
    return text?.runs.map((run) => (run.hole ? "unknown" : run.text)).join("") || undefined;
  };
  const isOn = (name: string): boolean => {
    const value = resource.argument(name)?.value;
    return !!value && toBool(value) === true;
  };
  return [
    "template",
    `--namespace=${known("namespace") ?? "default"}`,
    "--values=-",
    ...input.integers.map((assignment) => `--set=${assignment}`),
    // Tests are not part of an install.
    "--skip-tests",
    ...(isOn("skip_crds") ? [] : ["--include-crds"]),
    ...(isOn("disable_webhooks") ? ["--no-hooks"] : []),
    ...([input.unknown, input.sensitive, input.omitted].flat().length > 0
      ? ["--skip-schema-validation"]
      : []),
    // No name from the code can then pass for a flag.
    "--",
    known("name") ?? "unknown",
    chartPath,
  ];
}

/** Comments that say how the manifests can differ from those of an apply. */
function heading(
  { address, values, resource }: Release,
  { unknown, sensitive, omitted }: HelmInput,
  chart: string,
): string {
  const hasPostRenderer = resource.argument("postrender") ?? resource.declaration.blocks("postrender")[0];
  const notes = [
    `${address}: ${chart}, rendered without a cluster`,
    ...PRESENCE_NOTES[resource.presence],
    unknown.length > 0 && `${UNKNOWN_PREFIX}… stands for ${unknown.map(formatPath).join(", ")}.`,
    sensitive.length > 0 && `${SENSITIVE} stands for ${sensitive.map(formatPath).join(", ")}.`,
    omitted.length > 0 && `Left out, as known only at plan or apply: ${omitted.map(formatPath).join(", ")}.`,
    values.open && "The release can get more values than the code shows.",
    hasPostRenderer && "The post-renderer was not run.",
  ];
  return notes.map((note) => (note ? `# ${escapeInvisible(note)}\n` : "")).join("");
}
