import type { CatalogContext } from "../catalog.js";
import type { Chart } from "../chart.js";
import { digestOf, parseDigest } from "../format/digest.js";
import { asText } from "../format/plain-yaml.js";
import { ChartError } from "../lookup.js";
import { LoadKind } from "../recent-loads.js";
import { allowsFallback } from "./http.js";

const ARCHIVES = new LoadKind<Chart>();

export interface RemoteArchive {
  /** Its address, under which the last download is remembered. */
  readonly key: string;
  readonly label: string;
  /** The SHA-256 that the index or the manifest promises. */
  readonly digest: string | undefined;
  /** Tells apart downloads that may not be shared, because their credentials differ. */
  readonly identity: unknown;
  download(): Promise<Uint8Array>;
}

/** Takes the archive from the cache when its digest is known, and else downloads, checks and caches it. */
export function loadRemoteArchive(archive: RemoteArchive, context: CatalogContext): Promise<Chart> {
  const { key, label, digest, identity } = archive;
  return context.recent.share(ARCHIVES, JSON.stringify([key, digest, identity, context.online]), async () => {
    if (digest) return downloadUnlessCached(archive, context);
    return orLastDownload(downloadUnlessCached(archive, context), key, label, context);
  });
}

/** Lets what was last downloaded from an address stand in when the server cannot be asked. */
export async function orLastDownload(
  attempt: Promise<Chart>,
  key: string,
  label: string,
  context: CatalogContext,
): Promise<Chart> {
  try {
    return await attempt;
  } catch (error) {
    const digest = allowsFallback(error) ? lastDigestAt(key, context) : undefined;
    const bytes = digest && (await context.cache.readBlob(digest));
    if (!bytes) throw error;
    return context.loader.fromArchive(bytes, label);
  }
}

export function isCached(
  { key, digest }: Pick<RemoteArchive, "key" | "digest">,
  context: CatalogContext,
): boolean {
  const known = digest ?? lastDigestAt(key, context);
  return known !== undefined && context.cache.hasBlob(known);
}

export async function verifyDigest(
  bytes: Uint8Array,
  expected: string | undefined,
  label: string,
): Promise<string> {
  const actual = await digestOf(bytes);
  if (expected === undefined || actual === expected) return actual;
  throw new ChartError("digest-mismatch", `The content of ${label} does not match its digest.`);
}

async function downloadUnlessCached(archive: RemoteArchive, context: CatalogContext): Promise<Chart> {
  const { cache, loader } = context;
  const cached = archive.digest ? await cache.readBlob(archive.digest) : undefined;
  const bytes = cached ?? (await archive.download());
  const digest = await verifyDigest(bytes, archive.digest, archive.label);
  // Loaded first, so that a broken archive is never cached.
  const chart = await loader.fromArchive(bytes, archive.label);
  if (!cached) await cache.writeBlob(digest, bytes);
  if (lastDigestAt(archive.key, context) !== digest)
    await cache.writeRecord(`archive ${archive.key}`, { digest });
  return chart;
}

function lastDigestAt(key: string, { cache }: CatalogContext): string | undefined {
  return parseDigest(asText(cache.readRecord(`archive ${key}`)["digest"]));
}
