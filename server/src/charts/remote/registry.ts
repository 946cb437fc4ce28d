import { asFields, asList } from "../../text/json.js";
import { type Catalog, type CatalogContext, describeVersions, requireVersion } from "../catalog.js";
import type { Chart } from "../chart.js";
import { MAX_CHART_BYTES } from "../format/archive.js";
import { parseJson } from "../format/bytes.js";
import { parseDigest } from "../format/digest.js";
import { asText } from "../format/plain-yaml.js";
import type { ChartVersion } from "../request.js";
import type { ChartSource } from "../source.js";
import { isVersion, pickVersion, sortNewestFirst } from "../version.js";
import { isCached, loadRemoteArchive, orLastDownload, verifyDigest } from "./archives.js";
import { bodyOf, failure } from "./http.js";
import { RegistrySession } from "./registry-session.js";
import { loadTags } from "./registry-tags.js";

const MAX_MANIFEST_BYTES = 4 * 2 ** 20;
const MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json";
const CHART_LAYER_TYPES = ["application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"];

/** A chart in an OCI registry. */
export function registryCatalog(
  source: Extract<ChartSource, { kind: "oci" }>,
  context: CatalogContext,
): Catalog {
  const { reference, chart } = source;
  const session = new RegistrySession(reference, context);
  const keyOf = (tag: string) => `oci://${reference} ${tag}`;

  async function resolveTag(constraint: string | undefined): Promise<string> {
    // Helm lists tags only for a constraint. Whatever parses as a version is the tag, unchanged.
    if (constraint !== undefined && isVersion(constraint)) return constraint;
    const { tags, origin } = await loadTags(reference, session, context);
    const entries = entriesOf(tags).filter(isStrict);
    const newest = requireVersion(entries, constraint, { chart, place: session.urlOf("").host });
    if (origin === "repository") return newest.version;
    const atHand = entries.filter(({ version }) =>
      isCached({ key: keyOf(version), digest: undefined }, context),
    );
    return (pickVersion(atHand, constraint) ?? newest).version;
  }

  async function pull(tag: string, label: string): Promise<Chart> {
    const where = { subject: label, url: session.urlOf("") };
    const request = { subject: label, maxBytes: MAX_MANIFEST_BYTES, headers: { accept: MANIFEST_TYPE } };
    const manifest = bodyOf(await session.get(`manifests/${tag.replaceAll("+", "_")}`, request), where);
    await verifyDigest(manifest, parseDigest(source.digest), label);
    const layer = asList(asFields(parseJson(manifest))["layers"])
      .map(asFields)
      .find((fields) => CHART_LAYER_TYPES.includes(asText(fields["mediaType"]) ?? ""));
    const digest = parseDigest(asText(layer?.["digest"]));
    if (!digest) throw failure(where, "not-a-chart", "it is not a Helm chart");

    const download = async () =>
      bodyOf(
        await session.get(`blobs/sha256:${digest}`, { subject: label, maxBytes: MAX_CHART_BYTES }),
        where,
      );
    return loadRemoteArchive({ key: keyOf(tag), label, digest, identity: session.login, download }, context);
  }

  return {
    async versions() {
      const { tags, complete, origin } = await loadTags(reference, session, context);
      const entries = entriesOf(tags);
      const versions = describeVersions(entries, { complete, origin, otherCharts: [] });
      // What Helm would install without a version comes first.
      return {
        ...versions,
        newestStable: pickVersion(entries.filter(isStrict), undefined)?.version ?? versions.newestStable,
      };
    },

    async chart(constraint) {
      const tag = source.digest ?? source.tag ?? (await resolveTag(constraint));
      const label = `${chart} ${tag}`;
      return orLastDownload(pull(tag, label), keyOf(tag), label, context);
    },
  };
}

/** A tag cannot hold "+", so Helm writes "_". Without a dot, a tag is a date or a commit rather than a version. */
function entriesOf(tags: readonly string[]): ChartVersion[] {
  const versions = tags
    .map((tag) => tag.replaceAll("_", "+"))
    .filter((tag) => tag.includes(".") && isVersion(tag));
  return sortNewestFirst(versions.map((version) => ({ version })));
}

/** Only these tags can match a constraint: to Helm, "v1.2.3" is invisible unless asked for by name. */
function isStrict({ version }: ChartVersion): boolean {
  return /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)($|[-+])/.test(version);
}
