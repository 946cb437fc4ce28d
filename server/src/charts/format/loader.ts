import path from "node:path";
import type { FileSystem } from "../../host/host.js";
import type { Chart, ChartFile, ChartLocation } from "../chart.js";
import { ChartError } from "../lookup.js";
import { MAX_CHART_BYTES, unpackArchive, type UnpackBudget } from "./archive.js";
import { decodeText, decodeYaml } from "./bytes.js";
import { digestOf, digestOfText } from "./digest.js";
import { listChartFolder, readFile, readIfPresent } from "./folder.js";
import { parseMetadata } from "./metadata.js";

export const MAX_SUBCHART_DEPTH = 20;
export const MAX_SUBCHARTS = 1000;

/** Makes charts from folders and archives. The same content gives the same object for as long as anyone holds it. */
export class ChartLoader {
  private readonly loaded = new Map<string, Promise<Chart> | WeakRef<Chart>>();

  constructor(private readonly files: FileSystem) {}

  async fromPath(location: string): Promise<Chart> {
    const stat = this.files.stat(location);
    if (!stat) throw new ChartError("not-found", `${location} does not exist.`);
    if (stat.kind === "directory") return this.fromFolder(location);
    return this.fromArchive(readFile(this.files, location), location);
  }

  /** `label` names the chart in errors. */
  async fromArchive(archive: Uint8Array, label: string): Promise<Chart> {
    return this.once(await digestOf(archive), () => openArchive(archive, startAssembly(label)));
  }

  private async fromFolder(folder: string): Promise<Chart> {
    if (this.files.stat(path.join(folder, "Chart.yaml"))?.kind !== "file") throw notAChart(folder);
    const listing = [...(await listChartFolder(this.files, folder))];
    return this.once(digestOfText(JSON.stringify([folder, listing])), () => {
      const read = (name: string) => readIfPresent(this.files, path.join(folder, name)) ?? new Uint8Array();
      const files = new Map(listing.map(([name]) => [name, lazyFile(() => read(name))]));
      return assemble(files, { kind: "folder", path: folder }, startAssembly(folder));
    });
  }

  private async once(key: string, load: () => Promise<Chart>): Promise<Chart> {
    const known = this.loaded.get(key);
    const existing = known instanceof WeakRef ? known.deref() : known;
    if (existing) return existing;
    const loading = load();
    this.loaded.set(key, loading);
    try {
      const chart = await loading;
      this.loaded.set(key, new WeakRef(chart));
      return chart;
    } catch (error) {
      this.loaded.delete(key);
      throw error;
    }
  }
}

interface Assembly {
  readonly label: string;
  readonly budget: UnpackBudget;
  readonly depth: number;
}

function startAssembly(label: string): Assembly {
  return { label, budget: { remaining: MAX_CHART_BYTES }, depth: 0 };
}

async function openArchive(archive: Uint8Array, assembly: Assembly): Promise<Chart> {
  const contents = await unpackArchive(archive, assembly.label, assembly.budget);
  const files = new Map([...contents].map(([name, bytes]) => [name, lazyFile(() => bytes)]));
  return assemble(files, { kind: "archive", digest: await digestOf(archive), prefix: "", archive }, assembly);
}

async function assemble(
  all: ReadonlyMap<string, ChartFile>,
  location: ChartLocation,
  { label, budget, depth }: Assembly,
): Promise<Chart> {
  if (depth > MAX_SUBCHART_DEPTH)
    throw new ChartError("too-large", `Subcharts are nested more than ${MAX_SUBCHART_DEPTH} deep.`);
  const files = new Map([...all].filter(([name]) => !name.startsWith("charts/")));
  for (const name of ["Chart.yaml", "requirements.yaml", "values.yaml"]) {
    const file = files.get(name);
    if (file) files.set(name, asYamlFile(file, `the ${name} of ${label}`));
  }
  const chartYaml = files.get("Chart.yaml");
  if (!chartYaml) throw notAChart(label);
  const metadata = parseMetadata(chartYaml.text(), files.get("requirements.yaml")?.text(), label);

  const subcharts: Chart[] = [];
  for (const [name, file] of all) {
    // Helm skips whatever starts with "_" or "." in charts/.
    const [, archive, folder] = /^charts\/(?![_.])(?:([^/]+\.tgz)|([^/]+)\/Chart\.yaml)$/.exec(name) ?? [];
    if (!archive && !folder) continue;
    const inner = { label: `charts/${archive ?? folder} in ${label}`, budget, depth: depth + 1 };
    const prefix = `charts/${folder}/`;
    subcharts.push(
      await (archive
        ? openArchive(file.bytes(), inner)
        : assemble(filesUnder(all, prefix), descend(location, prefix), inner)),
    );
  }
  const chart = { metadata, files, subcharts, location };
  if (subchartCount(chart) > MAX_SUBCHARTS)
    throw new ChartError("too-large", `There are more than ${MAX_SUBCHARTS} subcharts, counting each alias.`);
  return chart;
}

/** Each alias is a copy of a subchart, with all of that one's own. */
function subchartCount({ metadata, subcharts }: Chart): number {
  return subcharts.reduce((sum, subchart) => {
    const copies = metadata.dependencies.filter(({ name }) => name === subchart.metadata.name).length;
    return sum + Math.max(copies, 1) * (1 + subchartCount(subchart));
  }, 0);
}

function filesUnder(all: ReadonlyMap<string, ChartFile>, prefix: string): Map<string, ChartFile> {
  return new Map(
    [...all]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, file]) => [name.slice(prefix.length), file]),
  );
}

function descend(location: ChartLocation, prefix: string): ChartLocation {
  if (location.kind === "folder") return { kind: "folder", path: path.resolve(location.path, prefix) };
  return { ...location, prefix: location.prefix + prefix };
}

function lazyFile(read: () => Uint8Array): ChartFile {
  let text: string | undefined;
  return { bytes: read, text: () => (text ??= decodeText(read())) };
}

/** Decoded at once, since Helm loads no chart with a file that it cannot decode. */
function asYamlFile(file: ChartFile, name: string): ChartFile {
  const text = decodeYaml(file.bytes(), name);
  return { bytes: () => file.bytes(), text: () => text };
}

function notAChart(label: string): ChartError {
  return new ChartError("not-a-chart", `There is no Chart.yaml in ${label}.`);
}
