import path from "node:path";
import { asFields, type Fields } from "../text/json.js";
import type { CatalogContext } from "./catalog.js";
import { unpackArchive } from "./format/archive.js";
import { decodeYaml } from "./format/bytes.js";
import { listFolder, readFile } from "./format/folder.js";
import { parseMetadata } from "./format/metadata.js";
import { pause } from "./format/pause.js";
import { asFlag, asText } from "./format/plain-yaml.js";
import { ChartError } from "./lookup.js";
import type { ChartVersion } from "./request.js";
import { sortNewestFirst } from "./version.js";

export interface MirroredChart extends ChartVersion {
  readonly name: string;
  /** A folder or an archive. */
  readonly path: string;
}

const MAX_DEPTH = 4;

/** The charts in a mirror folder, newest first, each known by its `Chart.yaml`. Broken ones are logged and left out. */
export async function listMirror(root: string, { host, cache }: CatalogContext): Promise<MirroredChart[]> {
  const { files } = host;
  const charts: MirroredChart[] = [];
  // Unpacking every archive on every run is slow, so what each one holds is remembered by its size and time.
  const remembered = cache.readRecord(`mirror ${root}`);
  const archives: Record<string, Fields> = {};
  let hasNewArchives = false;

  async function summarizeArchive(file: string, stamp: string): Promise<Fields> {
    const known = asFields(remembered[file]);
    if (known["stamp"] === stamp) return (archives[file] = known);
    const chartYaml = (await unpackArchive(readFile(files, file), file)).get("Chart.yaml");
    hasNewArchives = true;
    return (archives[file] = { stamp, ...(chartYaml && summarize(chartYaml, file)) });
  }

  function add(location: string, fields: Fields): void {
    const [name, version, appVersion] = ["name", "version", "appVersion"].map((key) => asText(fields[key]));
    if (name && version)
      charts.push({ name, version, appVersion, deprecated: asFlag(fields["deprecated"]), path: location });
  }

  async function visit(location: string, depth: number): Promise<void> {
    const stat = files.stat(location);
    if (stat?.kind === "file" && /\.(tgz|tar\.gz)$/.test(location)) {
      return add(location, await summarizeArchive(location, `${stat.size} ${stat.modified}`));
    }
    if (stat?.kind !== "directory") return;
    const chartYaml = path.join(location, "Chart.yaml");
    if (files.stat(chartYaml)) {
      add(location, summarize(readFile(files, chartYaml), location));
      return pause();
    }
    if (depth === MAX_DEPTH) return;
    for (const name of listFolder(files, location).filter((entry) => !entry.startsWith("."))) {
      await visit(path.join(location, name), depth + 1).catch((error: unknown) => {
        if (!(error instanceof ChartError)) throw error;
        host.log(error.message);
      });
    }
  }

  await visit(root, 0);
  if (hasNewArchives) await cache.writeRecord(`mirror ${root}`, archives);
  return sortNewestFirst(charts);
}

function summarize(chartYaml: Uint8Array, label: string): Fields {
  const { name, version, appVersion, deprecated } = parseMetadata(
    decodeYaml(chartYaml, `the Chart.yaml of ${label}`),
    undefined,
    label,
  );
  return { name, version, appVersion, deprecated };
}
