import path from "node:path";
import { describeVersions, requireVersion, type Catalog, type CatalogContext } from "../catalog.js";
import type { Chart } from "../chart.js";
import { MAX_CHART_BYTES } from "../format/archive.js";
import { digestOf } from "../format/digest.js";
import { readIfPresent } from "../format/folder.js";
import type { IndexEntry } from "../format/index-file.js";
import type { HelmRepository } from "../helm-home.js";
import { ChartError } from "../lookup.js";
import { parseOciReference } from "../source.js";
import { pickVersion } from "../version.js";
import { accessTo, type Access } from "./access.js";
import { isCached, loadRemoteArchive } from "./archives.js";
import { bodyOf } from "./http.js";
import { registryCatalog } from "./registry.js";
import { loadIndex } from "./repository-index.js";
import { resolveInRepository, withoutLogin } from "./url.js";

/** A chart in an HTTP repository. */
export function repositoryCatalog(
  repository: URL,
  chart: string,
  context: CatalogContext,
  stored: HelmRepository | undefined = context.helm.repositoriesAt(repository.href)[0],
): Catalog {
  const { credentials, host, helm } = context;
  const access = accessTo(repository, credentials, stored, host.files);
  const urlOf = ({ urls: [first] }: IndexEntry) =>
    first ? resolveInRepository(repository, first) : undefined;
  const helmCopyOf = ({ version }: IndexEntry) =>
    path.join(helm.cacheFolder, path.basename(`${chart}-${version}.tgz`));

  function isAtHand(entry: IndexEntry): boolean {
    const url = urlOf(entry);
    if (url && isCached({ key: withoutLogin(url), digest: entry.digest }, context)) return true;
    return host.files.stat(helmCopyOf(entry)) !== undefined;
  }

  async function load(entry: IndexEntry): Promise<Chart> {
    const label = `${chart} ${entry.version}`;
    // Helm's cache does not say which repository a file is from; only the digest can.
    const helmCopy = entry.digest && readIfPresent(host.files, helmCopyOf(entry));
    if (helmCopy && (await digestOf(helmCopy)) === entry.digest)
      return context.loader.fromArchive(helmCopy, label);

    const url = urlOf(entry);
    const oci = url?.protocol === "oci:" ? parseOciReference(url.href.slice("oci://".length)) : undefined;
    if (!url || oci?.kind === "malformed") {
      throw new ChartError("broken-index", `The index of ${repository.host} gives no address for ${label}.`);
    }
    const passes = credentials.passCredentials || stored?.passCredentials;
    if (!oci)
      return downloadArchive(url, label, entry.digest, passes ? passTo(url, access) : access, context);
    const keepsLogin = passes || url.host === repository.host;
    const forRegistry = keepsLogin
      ? credentials
      : { caFile: credentials.caFile, registries: credentials.registries };
    return registryCatalog(oci, { ...context, credentials: forRegistry }).chart(entry.version);
  }

  return {
    async versions() {
      const { index, origin } = await loadIndex(repository, access, context);
      const otherCharts = index.names.filter((name) => name !== chart);
      return describeVersions(await index.entriesOf(chart), {
        complete: origin === "repository",
        origin,
        otherCharts,
      });
    },

    async chart(constraint) {
      const { index, origin } = await loadIndex(repository, access, context);
      const entries = await index.entriesOf(chart);
      if (origin === "repository")
        return load(requireVersion(entries, constraint, { chart, place: repository.host }));
      const place = `the cached index of ${repository.host}`;
      const newest = requireVersion(entries, constraint, { chart, place });
      return load(pickVersion(entries.filter(isAtHand), constraint) ?? newest);
    },
  };
}

/** A chart that the release names by the URL of its archive. */
export function loadArchiveUrl(url: URL, context: CatalogContext): Promise<Chart> {
  const access = accessTo(
    url,
    context.credentials,
    context.helm.repositoryHolding(url.href),
    context.host.files,
  );
  return downloadArchive(url, path.posix.basename(url.pathname) || "the chart", undefined, access, context);
}

/** `pass_credentials` extends the login to the host that the index names, but not to where that redirects. */
function passTo(url: URL, access: Access): Access {
  return { ...access, origin: url.origin };
}

function downloadArchive(
  url: URL,
  label: string,
  digest: string | undefined,
  access: Access,
  context: CatalogContext,
): Promise<Chart> {
  const request = { url, subject: label, access, maxBytes: MAX_CHART_BYTES };
  const download = async () => bodyOf(await context.fetch(request), request);
  return loadRemoteArchive({ key: withoutLogin(url), label, digest, identity: access, download }, context);
}
