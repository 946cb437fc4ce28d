import path from "node:path";
import type { CatalogContext } from "../catalog.js";
import { digestOf, parseDigest } from "../format/digest.js";
import { readIfPresent } from "../format/folder.js";
import { MAX_INDEX_BYTES, openIndex, type RepositoryIndex } from "../format/index-file.js";
import { asText } from "../format/plain-yaml.js";
import { LoadKind } from "../recent-loads.js";
import type { Access } from "./access.js";
import { allowsFallback, bodyOf } from "./http.js";
import { withoutLogin } from "./url.js";

export interface IndexAtHand {
  readonly index: RepositoryIndex;
  readonly origin: "repository" | "cache" | "helm-cache";
}

const INDEXES = new LoadKind<IndexAtHand>();

/** The repository's index as it is now, or else the newest copy on this machine. */
export function loadIndex(repository: URL, access: Access, context: CatalogContext): Promise<IndexAtHand> {
  const url = new URL(repository);
  url.pathname = url.pathname.replace(/\/*$/, "/index.yaml");
  const key = JSON.stringify([url, access, context.online, context.helm.cacheFolder]);
  return context.recent.share(INDEXES, key, async () => {
    try {
      return { index: await downloadIndex(url, access, context), origin: "repository" };
    } catch (error) {
      const copy = allowsFallback(error) ? await findCopy(repository, url, context) : undefined;
      if (!copy) throw error;
      return copy;
    }
  });
}

async function downloadIndex(url: URL, access: Access, context: CatalogContext): Promise<RepositoryIndex> {
  const { cache, host } = context;
  const record = cache.readRecord(recordKey(url));
  const oldDigest = parseDigest(asText(record["digest"]));
  const old = oldDigest && context.online ? await cache.readBlob(oldDigest) : undefined;
  const [etag, modified] = old ? [asText(record["etag"]), asText(record["lastModified"])] : [];
  const headers = {
    "accept-encoding": "gzip",
    ...(etag ? { "if-none-match": etag } : modified && { "if-modified-since": modified }),
  };
  const download = { url, subject: "the index", access, maxBytes: MAX_INDEX_BYTES, headers };
  const reply = await context.fetch(download);
  if (reply.status === 304 && old) {
    await cache.writeRecord(recordKey(url), { ...record, checked: host.now() });
    return openIndex(old, url.host);
  }

  const body = bodyOf(reply, download);
  // Opened first, so that an error page never replaces a good copy.
  const index = await openIndex(body, url.host);
  const digest = await digestOf(body);
  if (!old || digest !== oldDigest) await cache.writeBlob(digest, body);
  await cache.writeRecord(recordKey(url), {
    digest,
    etag: reply.headers["etag"],
    lastModified: reply.headers["last-modified"],
    checked: host.now(),
  });
  if (oldDigest && oldDigest !== digest) await cache.removeBlob(oldDigest);
  return index;
}

async function findCopy(
  repository: URL,
  url: URL,
  { cache, helm, host }: CatalogContext,
): Promise<IndexAtHand | undefined> {
  const record = cache.readRecord(recordKey(url));
  const digest = parseDigest(asText(record["digest"]));
  const own = {
    origin: "cache" as const,
    time: Number(record["checked"]) || 0,
    read: async () => (digest ? cache.readBlob(digest) : undefined),
  };
  const helms = helm.repositoriesAt(repository.href).map(({ name }) => {
    const file = path.join(helm.cacheFolder, `${name}-index.yaml`);
    return {
      origin: "helm-cache" as const,
      time: host.files.stat(file)?.modified ?? 0,
      read: async () => readIfPresent(host.files, file, MAX_INDEX_BYTES),
    };
  });

  for (const { origin, read } of [own, ...helms].sort((a, b) => b.time - a.time)) {
    const bytes = await read();
    const index = bytes && (await openIndex(bytes, url.host).catch(() => undefined));
    if (index) return { index, origin };
  }
  return undefined;
}

function recordKey(url: URL): string {
  return `index ${withoutLogin(url)}`;
}
