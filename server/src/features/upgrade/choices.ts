import { compareVersions, isPrerelease, sortNewestFirst } from "../../charts/version.js";
import { atArgument } from "../../rules/chart/chart-arguments.js";
import { type SourceFile, touches } from "../../text/source.js";
import { type ChartUse, currentVersion } from "./uses.js";
import { placeOfEdit, versionEdit } from "./version-edit.js";

/** The releases whose block or version is at an offset, or else all. */
export function usesAt(uses: readonly ChartUse[], file: SourceFile, offset: number): readonly ChartUse[] {
  const here = uses.filter(({ release }) => {
    const { declaration } = release.resource;
    return [declaration.file.span(declaration.block), atArgument(release, "version").at].some(
      (span) => span.file.path === file.path && touches(span, offset),
    );
  });
  return here.length > 0 ? here : uses;
}

/** The chosen releases of a chart, and the others that cannot stay behind because they share a literal. */
export function withSharers(
  all: readonly ChartUse[],
  chosen: readonly ChartUse[],
  { chart, version }: { readonly chart: string; readonly version: string },
): ChartUse[] {
  const literalOf = ({ release }: ChartUse): string | undefined => {
    const edit = versionEdit(release, version);
    return "reason" in edit ? undefined : placeOfEdit(edit);
  };
  const literals = new Set(chosen.flatMap((use) => (use.chart === chart && literalOf(use)) || []));
  return all.filter(
    (use) =>
      use.chart === chart &&
      (chosen.some(({ release }) => release === use.release) || literals.has(literalOf(use) ?? "")),
  );
}

/** Those that are newer than what one of the releases has, with prereleases last. */
export function newerVersions(uses: readonly ChartUse[]): { version: string; description: string }[] {
  const newer = uses.flatMap(({ release }) => {
    const [lookup, current] = [release.chart.versions(), currentVersion(release)];
    const entries = lookup?.status === "ready" ? lookup.value.entries : [];
    return entries.filter(({ version }) => current === undefined || compareVersions(version, current) > 0);
  });
  return sortNewestFirst([...new Map(newer.map((entry) => [entry.version, entry])).values()])
    .toSorted((a, b) => Number(isPrerelease(a.version)) - Number(isPrerelease(b.version)))
    .map(({ version, appVersion, deprecated }) => ({
      version,
      description: [appVersion && `application ${appVersion}`, deprecated && "deprecated"]
        .filter(Boolean)
        .join(", "),
    }));
}
