import { asFields, asList, isFields } from "../../text/json.js";
import type { CatalogContext } from "../catalog.js";
import { parseJson } from "../format/bytes.js";
import { asTexts } from "../format/plain-yaml.js";
import { LoadKind } from "../recent-loads.js";
import { allowsFallback, bodyOf, failure, type Reply } from "./http.js";
import type { RegistrySession } from "./registry-session.js";
import { resolveUrl } from "./url.js";

export interface TagList {
  readonly tags: readonly string[];
  readonly complete: boolean;
  readonly origin: "repository" | "cache";
}

const TAG_LISTS = new LoadKind<TagList>();
const PAGE_SIZE = 1000;
const MAX_PAGES = 100;
const MAX_PAGE_BYTES = 16 * 2 ** 20;

/** The tags as they are now, or else as they last were. */
export function loadTags(
  reference: string,
  session: RegistrySession,
  context: CatalogContext,
): Promise<TagList> {
  const { cache, credentials, online } = context;
  const recordKey = `tags ${reference}`;
  return context.recent.share(TAG_LISTS, JSON.stringify([reference, credentials, online]), async () => {
    try {
      const list = await downloadTags(session, `the tags of ${reference.slice(reference.indexOf("/") + 1)}`);
      await cache.writeRecord(recordKey, { tags: list.tags });
      return list;
    } catch (error) {
      const { tags } = cache.readRecord(recordKey);
      if (!allowsFallback(error) || !Array.isArray(tags)) throw error;
      return { tags: asTexts(tags), complete: false, origin: "cache" };
    }
  });
}

async function downloadTags(session: RegistrySession, subject: string): Promise<TagList> {
  const where = { subject, url: session.urlOf("") };
  const tags = new Set<string>();
  let next: string | undefined = `tags/list?n=${PAGE_SIZE}`;
  for (let page = 0; next !== undefined && page < MAX_PAGES; page++) {
    const reply = await session.get(next, { subject, maxBytes: MAX_PAGE_BYTES });
    if (page === 0 && isUnknownName(reply)) return { tags: [], complete: true, origin: "repository" };
    const body = parseJson(bodyOf(reply, where));
    if (!isFields(body) || !("tags" in body))
      throw failure(where, "bad-reply", "the reply is not a list of tags");
    const before = tags.size;
    const listed = asTexts(body["tags"]);
    for (const tag of listed) tags.add(tag);
    next = nextPage(reply, tags.size > before ? listed : []);
  }
  return { tags: [...tags], complete: next === undefined, origin: "repository" };
}

/** A Link header leads on. Some registries send none, and leave a full page as the only sign of more. */
function nextPage(reply: Reply, listed: readonly string[]): string | undefined {
  const link = /<([^>]*)>[^,]*\brel="?next\b/i.exec(reply.headers["link"] ?? "")?.[1];
  if (link !== undefined) return resolveUrl(link, reply.url)?.href;
  const last = listed.length === PAGE_SIZE ? listed.at(-1) : undefined;
  return last && `tags/list?n=${PAGE_SIZE}&last=${encodeURIComponent(last)}`;
}

/** Only the registry's own error code proves absence: any web server can answer 404. */
function isUnknownName({ status, body }: Reply): boolean {
  if (status !== 404) return false;
  return asList(asFields(parseJson(body))["errors"]).some(
    (error) => asFields(error)["code"] === "NAME_UNKNOWN",
  );
}
