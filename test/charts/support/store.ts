import path from "node:path";
import { onTestFinished } from "vitest";
import type { Lookup } from "../../../server/src/charts/lookup.js";
import type { ChartCredentials, ChartRequest } from "../../../server/src/charts/request.js";
import { locateChart } from "../../../server/src/charts/source.js";
import { ChartStore } from "../../../server/src/charts/store.js";
import { nodeFiles } from "../../../server/src/host/node-files.js";
import { createNodeNetwork } from "../../../server/src/host/node-network.js";
import { folderWith } from "../../support/folder.js";

export interface Release {
  readonly repository?: string;
  readonly chart?: string;
  readonly version?: string;
  readonly devel?: boolean;
  readonly credentials?: ChartCredentials;
  readonly offline?: boolean;
  readonly mirrors?: Record<string, string>;
}

/** A store with a home folder of its own. Two stores with one home are like two processes of one user. */
export function openStore(home = folderWith(), env: Record<string, string> = {}) {
  const clock = { now: Date.now() };
  const log: string[] = [];
  const store = new ChartStore({
    files: nodeFiles,
    network: createNodeNetwork(env),
    env,
    platform: "linux",
    homeDirectory: home,
    now: () => clock.now,
    log: (message) => log.push(message),
    checkHcl: () => Promise.reject(new Error("Charts need no HCL.")),
  });
  onTestFinished(() => store.dispose());

  const request = ({ repository, chart = "app", ...release }: Release): ChartRequest => ({
    source: locateChart({ repository, chart }, home, nodeFiles),
    version: release.version,
    devel: release.devel ?? false,
    credentials: release.credentials ?? {},
    policy: { network: !release.offline, mirrors: new Map(Object.entries(release.mirrors ?? {})) },
  });

  async function settle<Value>(look: () => Lookup<Value>): Promise<Lookup<Value>> {
    look();
    await store.settled();
    return look();
  }

  const lookUpChart = (release: Release) => settle(() => store.chart(request(release)));
  const lookUpVersions = (release: Release) => settle(() => store.versions(request(release)));
  return {
    store,
    home,
    cacheFolder: path.join(home, ".cache/tfhelm/charts-v1"),
    clock,
    log,
    request,
    lookUpChart,
    lookUpVersions,
    chart: async (release: Release) => valueOf(await lookUpChart(release)),
    versions: async (release: Release) => valueOf(await lookUpVersions(release)),
    versionOf: async (release: Release) => valueOf(await lookUpChart(release)).metadata.version,
  };
}

function valueOf<Value>(lookup: Lookup<Value>): Value {
  if (lookup.status !== "ready") throw new Error(`Not ready: ${JSON.stringify(lookup)}`);
  return lookup.value;
}
