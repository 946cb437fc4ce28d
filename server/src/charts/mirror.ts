import path from "node:path";
import { describeVersions, requireVersion, type Catalog, type CatalogContext } from "./catalog.js";
import type { Chart } from "./chart.js";
import { readFile } from "./format/folder.js";
import { MAX_INDEX_BYTES, openIndex, type RepositoryIndex } from "./format/index-file.js";
import { ChartError } from "./lookup.js";
import { listMirror, type MirroredChart } from "./mirror-listing.js";
import { LoadKind, type RecentLoads } from "./recent-loads.js";
import { verifyDigest } from "./remote/archives.js";
import { pickVersion } from "./version.js";

const LISTINGS = new LoadKind<MirroredChart[]>();
const INDEXES = new LoadKind<RepositoryIndex | undefined>();

/** A chart in a mirror folder. It never uses the network. */
export function mirrorCatalog(folder: string, chart: string, context: CatalogContext): Catalog {
  const place = `the mirror ${folder}`;
  const listHeld = async () => (await chartsIn(folder, context)).filter(({ name }) => name === chart);

  return {
    async versions() {
      const index = await indexOf(folder, context);
      const names = index?.names ?? (await chartsIn(folder, context)).map(({ name }) => name);
      const otherCharts = [...new Set(names)].filter((name) => name !== chart).sort();
      const entries = await (index ? index.entriesOf(chart) : listHeld());
      const distinct = entries.filter(({ version }, position) => version !== entries[position - 1]?.version);
      return describeVersions(distinct, { complete: index !== undefined, origin: "mirror", otherCharts });
    },

    async chart(constraint) {
      const listed = await (await indexOf(folder, context))?.entriesOf(chart);
      const wanted = listed && requireVersion(listed, constraint, { chart, place });
      const held = await listHeld();
      // An index may list more than the folder holds; then the newest match at hand serves.
      const found =
        (wanted && pickVersion(held, wanted.version)) ?? requireVersion(held, constraint, { chart, place });
      if (context.host.files.stat(found.path)?.kind !== "file") return context.loader.fromPath(found.path);
      const archive = readFile(context.host.files, found.path);
      await verifyDigest(
        archive,
        listed?.find(({ version }) => version === found.version)?.digest,
        found.path,
      );
      return context.loader.fromArchive(archive, found.path);
    },
  };
}

/** The chart that `helm package` would save under this file name. */
export async function loadMirroredArchive(
  folder: string,
  fileName: string,
  context: CatalogContext,
): Promise<Chart> {
  const found = (await chartsIn(folder, context)).find(
    (held) => `${held.name}-${held.version}.tgz` === fileName || path.basename(held.path) === fileName,
  );
  if (!found) throw new ChartError("not-listed", `There is no ${fileName} in the mirror ${folder}.`);
  return context.loader.fromPath(found.path);
}

export function forgetMirrors(recent: RecentLoads): void {
  recent.forget(LISTINGS);
  recent.forget(INDEXES);
}

function chartsIn(folder: string, context: CatalogContext): Promise<MirroredChart[]> {
  context.watch(folder);
  return context.recent.share(LISTINGS, folder, async () => {
    if (context.host.files.stat(folder)?.kind === "directory") return listMirror(folder, context);
    throw new ChartError("unreadable", `The mirror ${folder} is not a folder.`);
  });
}

function indexOf(folder: string, context: CatalogContext): Promise<RepositoryIndex | undefined> {
  context.watch(folder);
  return context.recent.share(INDEXES, folder, async () => {
    const { files } = context.host;
    const file = path.join(folder, "index.yaml");
    return files.stat(file) && openIndex(readFile(files, file, MAX_INDEX_BYTES), folder);
  });
}
