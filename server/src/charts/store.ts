import path from "node:path";
import type { Host } from "../host/host.js";
import type { Catalog } from "./catalog.js";
import type { Chart } from "./chart.js";
import { DiskCache } from "./disk-cache.js";
import { unpackArchive } from "./format/archive.js";
import { digestOfText } from "./format/digest.js";
import { ChartLoader } from "./format/loader.js";
import { HelmHome } from "./helm-home.js";
import type { Lookup } from "./lookup.js";
import { LookupTable } from "./lookup-table.js";
import { forgetMirrors } from "./mirror.js";
import { openCatalog } from "./open-catalog.js";
import { RecentLoads } from "./recent-loads.js";
import { Downloader, type Fetch, refuseToFetch } from "./remote/http.js";
import type { ChartRequest, ChartVersions } from "./request.js";
import { pickVersion } from "./version.js";

/** Where charts and their versions come from. Lookups never wait: a miss starts a load, and `onChange` follows. */
export class ChartStore {
  /** Lets an editor put off a load that can use the network. `load` names it. */
  mayStartNetworkLoad: (load: string) => boolean = () => true;
  /** Lets an editor do the slow first work on a chart before lookups give it out. */
  prepare: (chart: Chart) => Promise<void> = () => Promise.resolve();
  private provisionalAnswerCount = 0;
  private readonly cache: DiskCache;
  private readonly loader: ChartLoader;
  private readonly recent: RecentLoads;
  private readonly downloader: Downloader;
  private readonly versionLists: LookupTable<ChartVersions>;
  private readonly charts: LookupTable<Chart>;
  private readonly loads = new Set<Promise<void>>();
  private readonly changeListeners = new Set<() => void>();
  private readonly progressListeners = new Set<(downloads: readonly string[]) => void>();

  constructor(private readonly host: Host) {
    this.cache = new DiskCache(host);
    this.loader = new ChartLoader(host.files);
    this.recent = new RecentLoads(() => host.now());
    this.downloader = new Downloader(host.network, (downloads) =>
      this.notify(this.progressListeners, downloads),
    );
    const events = {
      onStart: (load: Promise<void>) => {
        const tracked = load.finally(() => this.loads.delete(tracked));
        this.loads.add(tracked);
      },
      onChange: () => this.notify(this.changeListeners, undefined),
      onProvisionalAnswer: () => this.provisionalAnswerCount++,
    };
    this.versionLists = new LookupTable(host, events);
    this.charts = new LookupTable(host, events);
  }

  /** Rises with each answer that a load under way may replace. */
  get provisionalAnswers(): number {
    return this.provisionalAnswerCount;
  }

  versions(request: ChartRequest): Lookup<ChartVersions> {
    return this.versionLists.get(keyOf(request), {
      load: (watch) => this.open(request, watch).versions(),
      // A version that the list lacks may be one that has just been published.
      isDoubtful: ({ complete, entries }) => !complete || !pickVersion(entries, constraintOf(request)),
      mayStart: () => this.mayStart(request, keyOf(request)),
    });
  }

  chart(request: ChartRequest): Lookup<Chart> {
    const constraint = constraintOf(request);
    const ignoresVersion = request.source.kind === "local" || request.source.kind === "archive";
    const key = `${keyOf(request)} ${ignoresVersion ? "" : (constraint ?? "")}`;
    return this.charts.get(key, {
      load: async (watch) => {
        const chart = await this.open(request, watch).chart(constraint);
        await this.prepare(chart);
        return chart;
      },
      isDoubtful: () => false,
      mayStart: () => this.mayStart(request, key),
    });
  }

  /** A real path for one of `chart.files`. A file of an archive is copied into the cache. */
  async pathOfFile({ location, files, metadata }: Chart, name: string): Promise<string> {
    const file = files.get(name);
    if (!file) throw new Error(`The chart "${metadata.name}" has no file ${name}.`);
    if (location.kind === "folder") return path.join(location.path, name);
    const inner = path.join("chart", location.prefix, name);
    return path.join(await this.cache.unpack(location.digest, [[inner, file.bytes()]]), inner);
  }

  /** A folder or an archive that `helm template` takes. */
  async pathOfChart({ location, metadata }: Chart): Promise<string> {
    if (location.kind === "folder") return location.path;
    const { digest, prefix, archive } = location;
    if (prefix === "")
      return path.join(await this.cache.unpack(digest, [["chart.tgz", archive]]), "chart.tgz");
    const files = [...(await unpackArchive(archive, metadata.name))]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, bytes]) => [path.join("chart", name), bytes] as const);
    return path.resolve(await this.cache.unpack(digest, files), "chart", prefix);
  }

  /** Resolves when no load is under way, counting those that listeners start meanwhile. */
  async settled(): Promise<void> {
    while (this.loads.size > 0) await Promise.all(this.loads);
  }

  onChange(listener: () => void): void {
    this.changeListeners.add(listener);
  }

  /** Gets the downloads under way, such as "the index from charts.example.com", and an empty list after the last. */
  onProgress(listener: (downloads: readonly string[]) => void): void {
    this.progressListeners.add(listener);
  }

  /** Reloads the local charts and mirrors that a changed file or folder belongs to. */
  invalidate(changed: string): void {
    const affected = [this.versionLists.invalidate(changed), this.charts.invalidate(changed)];
    if (affected.includes(true)) forgetMirrors(this.recent);
  }

  /** Ends the downloads under way. No request is made afterwards. */
  dispose(): void {
    this.changeListeners.clear();
    this.progressListeners.clear();
    this.downloader.stop();
  }

  private mayStart({ source, policy }: ChartRequest, key: string): boolean {
    return !policy.network || source.kind === "local" || this.mayStartNetworkLoad(key);
  }

  private open(request: ChartRequest, watch: (path: string) => void): Catalog {
    const { source, credentials, policy, isSensitive } = request;
    const { host, cache, loader, recent } = this;
    const helm = new HelmHome(host, credentials);
    const online = policy.network;
    const fetch: Fetch = online ? (it) => this.downloader.fetch({ ...it, isSensitive }) : refuseToFetch;
    return openCatalog(source, policy.mirrors, {
      host,
      cache,
      loader,
      recent,
      helm,
      credentials,
      online,
      fetch,
      watch,
    });
  }

  private notify<Event>(listeners: ReadonlySet<(event: Event) => void>, event: Event): void {
    for (const listener of listeners) {
      try {
        listener(event);
      } catch (error) {
        this.host.log(`A chart listener failed: ${String(error)}`);
      }
    }
  }
}

function constraintOf({ version, devel }: ChartRequest): string | undefined {
  return version?.trim() || (devel ? ">0.0.0-0" : undefined);
}

const keys = new WeakMap<ChartRequest, string>();

/** Each rule asks for each release's chart, so the key is spelled once. */
function keyOf(request: ChartRequest): string {
  let key = keys.get(request);
  if (key === undefined) {
    const { source, credentials, policy } = request;
    const parts =
      source.kind === "local"
        ? [source.path, source.exists]
        : [source, credentials, policy.network, [...policy.mirrors]];
    keys.set(request, (key = digestOfText(JSON.stringify(parts))));
  }
  return key;
}
