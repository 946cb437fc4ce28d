import { isExactVersion, pickVersion } from "../../charts/version.js";
import { discoverModules, projectRoots } from "../../engine/discovery.js";
import type { Engine } from "../../engine/engine.js";
import type { Release } from "../../helm/release.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import { repositoryOf, shownUrl } from "../../rules/chart/chart-arguments.js";
import type { RuleContext } from "../../rules/rule.js";
import { MASK } from "../../terraform/values/marks.js";
import { keyOfRelease } from "../release-key.js";

/** A release in one instance of its module. */
export interface ReleaseUse {
  readonly release: Release;
  readonly context: RuleContext;
  /** Undefined, as `repository` is, unless a repository lists the chart. */
  readonly chart: string | undefined;
  /** Without any login. */
  readonly repository: string | undefined;
  readonly environment: string | undefined;
  /** The folder that Terraform runs in. */
  readonly root: string;
}

/** Of a chart that a repository lists. Local charts and archive URLs have no other versions. */
export interface ChartUse extends ReleaseUse {
  readonly chart: string;
  readonly repository: string;
}

export function isChartUse(use: ReleaseUse): use is ChartUse {
  return !!use.chart && !!use.repository;
}

export function chartUses(engine: Engine, directories: readonly string[]): ChartUse[] {
  return releaseUses(engine, directories).filter(isChartUse);
}

export function releaseUses(engine: Engine, directories: readonly string[]): ReleaseUse[] {
  const uses = directories
    .flatMap((directory) => engine.contexts(directory))
    .flatMap((context) =>
      [...context.module.releases, ...context.module.templates].map((release) => {
        const { instance } = context.module;
        const repository = repositoryOf(release);
        return {
          release,
          context,
          chart: repository && release.chart.name,
          repository: repository && shownUrl(repository).replace(/\/+$/, ""),
          environment: engine.instances.environmentOf(instance),
          root: instance.root.module.directory,
        };
      }),
    );
  return [...new Map(uses.map((use) => [keyOfRelease(engine, use.release), use])).values()];
}

/** Every module of the releases' repository, since a file of versions can serve modules far from them. */
export function modulesAround({ host: { files }, options }: Engine, uses: readonly ChartUse[]): string[] {
  const own = new Set(
    uses.flatMap(({ root, release }) => [root, release.resource.instance.module.directory]),
  );
  const tops = projectRoots(files, own, options.roots);
  return [...new Set([...own, ...tops.flatMap((top) => discoverModules(files, top).modules)])];
}

/** The version or constraint that the code asks for, which an OCI reference can carry as its tag. */
export function askedVersion({ chart: { source, version } }: Release): string | undefined {
  return (source?.kind === "oci" ? source.tag : undefined) ?? version;
}

/** The version that a release gets today, as far as the list at hand tells. */
export function currentVersion(release: Release): string | undefined {
  const { chart } = release;
  const asked = askedVersion(release);
  const hasDigest = chart.source?.kind === "oci" && chart.source.digest !== undefined;
  if (asked === undefined && (chart.hasUnknownVersion || hasDigest)) return undefined;
  const lookup = chart.versions();
  const listed = lookup?.status === "ready" ? pickVersion(lookup.value.entries, asked) : undefined;
  return listed?.version ?? (asked !== undefined && isExactVersion(asked) ? asked : undefined);
}

export function versionLabel(release: Release): string {
  const [asked, current] = [askedVersion(release), currentVersion(release)];
  if (asked === undefined) return release.chart.hasUnknownVersion ? "unknown" : "unpinned";
  if (hasSensitiveVersion(release)) return MASK;
  return current === undefined || isExactVersion(asked) ? asked : `${asked} (${current})`;
}

export function hasSensitiveVersion({ resource, chart }: Release): boolean {
  const isTag = chart.source?.kind === "oci" && chart.source.tag !== undefined;
  return isSensitiveArgument(resource, isTag ? "chart" : "version");
}

/** The chart's name and repository for a report. */
export function shownNames({ release, chart, repository }: ChartUse): { chart: string; repository: string } {
  return { chart: release.chart.hide(chart), repository: release.chart.hide(repository) };
}
