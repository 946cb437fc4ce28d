import { type HelmModule, readHelmModule, usesHelm } from "../helm/module.js";
import { remoteHelmCalls } from "../helm/unread-calls.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Config } from "./config.js";
import type { Engine } from "./engine.js";

/** The Helm side of module instances, kept for as long as they and their config last. Releases are not evaluated yet. */
export class HelmModules {
  readonly #known = new WeakMap<ModuleInstance, { readonly config: Config; readonly module: HelmModule }>();
  #chartMisses = 0;

  constructor(private readonly engine: Engine) {}

  /** Rises whenever a release's chart is asked for in vain. */
  get chartMisses(): number {
    return this.#chartMisses;
  }

  in(directory: string, environment: string | undefined): HelmModule[] {
    const { workspace, instances } = this.engine;
    const module = workspace.module(directory);
    const mayUseHelm =
      usesHelm(module) ||
      remoteHelmCalls(module).length > 0 ||
      instances.installedHelmKeys(directory).length > 0;
    return (mayUseHelm ? instances.of(directory, environment) : [])
      .flatMap((instance) => [instance, ...instances.installedBelow(instance)])
      .map((instance) => this.of(instance));
  }

  of(instance: ModuleInstance): HelmModule {
    const { engine } = this;
    const config = engine.configFor(instance.module.directory);
    const known = this.#known.get(instance);
    if (known?.config === config) return known.module;
    const module = readHelmModule(instance, {
      store: engine.charts,
      policy: { network: !config.offline && engine.mayReachOut, mirrors: config.mirrors },
      onMiss: () => this.#chartMisses++,
    });
    this.#known.set(instance, { config, module });
    return module;
  }
}
