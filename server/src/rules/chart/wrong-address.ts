import type { Release } from "../../helm/release.js";
import { GIT_ADDRESS, isOciOnlyHost, isWebPage, REGISTRY_ATTRIBUTES } from "../../knowledge/repositories.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import type { Origin } from "../../terraform/values/value.js";
import { type Edit, insert } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import type { Problem } from "../rule.js";
import { argumentText, type ChartArgument } from "./chart-arguments.js";

/** Why `repository` and `chart` lead to no chart. */
export interface Fault extends Pick<Problem, "fixes"> {
  readonly argument: ChartArgument;
  readonly cause: string;
  readonly replacement?: string | undefined;
  readonly isGuess?: boolean;
}

/** An address at which Helm finds something else than charts. It is in `repository`, or else in `chart`. */
export function wrongAddress(release: Release): Fault | undefined {
  const { source } = release.chart;
  const argument = argumentText(release, "repository")?.length ? "repository" : "chart";
  const text = argumentText(release, argument);
  if (!text || (source?.kind === "local" && source.exists)) return undefined;
  if (GIT_ADDRESS.test(text.chars)) {
    const cause =
      "Helm cannot fetch from git. Use the repository that the chart is published to, or a local copy.";
    return { argument, cause };
  }
  // Beside a path the repository plays no part, and a fix's title must not repeat a login.
  if (argument === "repository" && (source?.kind === "local" || text.chars.includes("@"))) return undefined;
  return registryWithoutScheme(release, argument, text) ?? wrongUrl(argument, text);
}

function registryWithoutScheme(release: Release, argument: ChartArgument, text: Text): Fault | undefined {
  const remedy = `Start ${argument === "chart" ? "chart" : "the URL"} with oci://.`;
  const given = release.resource.argument(argument);
  const reference = text.runs.find((run) => run.text)?.hole?.reference;
  const attribute = reference?.path.join(".");
  if (given && reference && REGISTRY_ATTRIBUTES.has(`${reference.target.type}.${attribute}`)) {
    const cause = `${attribute} of ${reference.target.address} is an OCI registry's address without a scheme. ${remedy}`;
    const edits = withScheme(given.site);
    // Other instances and callers can give the expression another value.
    return { argument, cause, fixes: [{ title: "Start it with oci://", safe: false, edits }] };
  }
  const [, scheme = "", host = "", slash] = /^(https?:\/\/)?([^/]*)(\/)?/.exec(text.chars) ?? [];
  // An account or a region in the host is often unknown.
  if (!isOciOnlyHost(host.replaceAll(HOLE, "0")) || (argument === "chart" && !slash)) return undefined;
  return {
    argument,
    cause: `${host.replaceAll(HOLE, "…")} is an OCI registry${argument === "chart" ? "" : ", which has no index.yaml"}. ${remedy}`,
    replacement: `oci://${text.chars.slice(scheme.length)}`,
  };
}

function withScheme(site: Origin): Edit[] | undefined {
  if (textOf(site).startsWith('"${')) return [insert(site.file, site.start + 1, "oci://")];
  return site.node?.kind === "get-attribute" ? wrapExpression(site, '"oci://${', '}"') : undefined;
}

function wrongUrl(argument: ChartArgument, { chars, isKnown }: Text): Fault | undefined {
  const sample = chars.replaceAll(HOLE, "0");
  if (!/^https?:\/\//.test(chars) || !URL.canParse(sample)) return undefined;
  const url = new URL(sample);
  // An unknown part of a path can lead to raw files.
  if (isWebPage(url) && (isKnown || /\.git$|\/tree\//.test(chars))) {
    const cause =
      argument === "chart"
        ? `this is a web page on ${url.host}, and not a chart's archive. Use the URL of a .tgz file, or a repository.`
        : `this is a web page on ${url.host}, which serves no index.yaml. Use the URL from the chart's "helm repo add" instructions.`;
    return { argument, cause };
  }
  if (argument === "repository" && chars.endsWith(".tgz"))
    return {
      argument,
      cause: "this is a chart's archive, and not a repository. Give it as chart, and remove repository.",
    };
  const replacement = chars.replace(/\/index\.yaml\/?$/, "");
  if (argument === "chart" || replacement === chars) return undefined;
  return { argument, cause: "Helm adds /index.yaml to the URL itself. Leave it out.", replacement };
}
