import path from "node:path";
import type { Catalog, CatalogContext } from "./catalog.js";
import type { Chart } from "./chart.js";
import type { HelmRepository } from "./helm-home.js";
import { ChartError } from "./lookup.js";
import { loadMirroredArchive, mirrorCatalog } from "./mirror.js";
import { registryCatalog } from "./remote/registry.js";
import { loadArchiveUrl, repositoryCatalog } from "./remote/repository.js";
import { isHttp, normalizeRepositoryUrl } from "./remote/url.js";
import type { ChartPolicy } from "./request.js";
import { parseOciReference, type ChartSource } from "./source.js";

type Mirrors = ChartPolicy["mirrors"];

/** Decides who is asked about a source: a mirror, a repository, a registry or the disk. */
export function openCatalog(source: ChartSource, mirrors: Mirrors, context: CatalogContext): Catalog {
  switch (source.kind) {
    case "local":
      context.watch(source.path);
      return singleChart(() => context.loader.fromPath(source.path));
    case "archive":
      return singleChart(() => loadArchive(source.url, mirrors, context));
    case "repository":
      return (
        findMirror(source.url, source.chart, mirrors, context) ?? openUrl(source.url, source.chart, context)
      );
    case "oci": {
      const mirror = findMirror(
        `oci://${path.posix.dirname(source.reference)}`,
        source.chart,
        mirrors,
        context,
      );
      if (!mirror) return registryCatalog(source, context);
      return {
        ...mirror,
        chart: (constraint) => mirror.chart(source.tag?.replaceAll("_", "+") ?? constraint),
      };
    }
    case "alias": {
      const stored = context.helm.repositoryNamed(source.alias);
      if (!stored) {
        throw new ChartError(
          "unknown-alias",
          `Helm has no repository named "${source.alias}" on this machine.`,
        );
      }
      return (
        findMirror(stored.url, source.chart, mirrors, context) ??
        openUrl(stored.url, source.chart, context, stored)
      );
    }
    case "malformed":
      throw malformed();
  }
}

function findMirror(
  repository: string,
  chart: string,
  mirrors: Mirrors,
  context: CatalogContext,
): Catalog | undefined {
  const wanted = normalizeRepositoryUrl(repository);
  const [, target] = [...mirrors].find(([url]) => normalizeRepositoryUrl(url) === wanted) ?? [];
  if (target === undefined) return undefined;
  if (!target.includes("://")) return mirrorCatalog(target, chart, context);
  const catalog = openUrl(target, chart, withoutReleaseLogin(context));
  return {
    ...catalog,
    async versions() {
      const versions = await catalog.versions();
      return versions.origin === "repository" ? { ...versions, origin: "mirror" } : versions;
    },
  };
}

function openUrl(
  repository: string,
  chart: string,
  context: CatalogContext,
  stored?: HelmRepository,
): Catalog {
  if (!repository.startsWith("oci://"))
    return repositoryCatalog(parseHttpUrl(repository), chart, context, stored);
  const source = parseOciReference(path.posix.join(repository.slice("oci://".length), chart));
  if (source.kind === "malformed") throw malformed();
  return registryCatalog(source, context);
}

function loadArchive(url: string, mirrors: Mirrors, context: CatalogContext): Promise<Chart> {
  const normalized = normalizeRepositoryUrl(url);
  const [mirror] = [...mirrors]
    .map(([repository, target]) => ({ prefix: `${normalizeRepositoryUrl(repository)}/`, target }))
    .filter(({ prefix, target }) => normalized.startsWith(prefix) && !target.startsWith("oci://"))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  if (!mirror) return loadArchiveUrl(parseHttpUrl(url), context);
  // The query is left behind, since it may hold a token for the original host.
  const rest = normalized.slice(mirror.prefix.length).replace(/[?#].*/, "");
  if (!mirror.target.includes("://"))
    return loadMirroredArchive(mirror.target, path.posix.basename(rest), context);
  return loadArchiveUrl(
    parseHttpUrl(mirror.target.replace(/\/*$/, "/") + rest),
    withoutReleaseLogin(context),
  );
}

/** The release's login is for its own repository. A mirror gets only what is stored for the mirror's host. */
function withoutReleaseLogin(context: CatalogContext): CatalogContext {
  const { caFile, registries } = context.credentials;
  return { ...context, credentials: { caFile, registries } };
}

function parseHttpUrl(text: string): URL {
  if (!URL.canParse(text)) throw malformed();
  const url = new URL(text);
  if (isHttp(url)) return url;
  throw new ChartError(
    "unsupported",
    `Charts at ${url.protocol}// addresses need a Helm plugin; a mirror can supply them.`,
  );
}

function singleChart(chart: () => Promise<Chart>): Catalog {
  const message = "A chart that is named by its path or its archive has no list of versions.";
  return { chart, versions: () => Promise.reject(new ChartError("unsupported", message)) };
}

function malformed(): ChartError {
  return new ChartError("malformed", "The repository and chart do not name a chart that Helm can find.");
}
