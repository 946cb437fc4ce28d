import path from "node:path";
import { ChartStore } from "../charts/store.js";
import { realign } from "../hcl/edit/align.js";
import { evaluated, type HelmModule } from "../helm/module.js";
import type { Host } from "../host/host.js";
import { ancestors } from "../host/paths.js";
import type { RuleContext } from "../rules/rule.js";
import { Derived } from "../terraform/derived.js";
import { isHcl } from "../terraform/modules/file-names.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Sources } from "../terraform/sources.js";
import { Workspace } from "../terraform/workspace.js";
import { applyEdits, type Edit, editsByFile } from "../text/edit.js";
import { oncePer } from "../text/once.js";
import { applyBaseline, type Review } from "./baseline/apply.js";
import { type Baseline, parseBaseline } from "./baseline/file.js";
import { type Config, CONFIG_FILE_NAME, DEFAULT_CONFIG, parseConfig } from "./config.js";
import { deployedAttributes, readGivenState } from "./deployments.js";
import { Faults } from "./faults.js";
import { distinctFindings, type Finding } from "./finding.js";
import { HelmModules } from "./helm-modules.js";
import type { Inspection } from "./inspection.js";
import { type InstanceOptions, Instances } from "./instances.js";
import { ModuleCheck } from "./module-check.js";
import { readRequired } from "./required-file.js";
import { type Action, RuleRunner } from "./run-rules.js";
import { withUnusedIgnores } from "./unused-ignores.js";

/** Paths are absolute. */
export interface EngineOptions extends InstanceOptions {
  readonly offline?: boolean | undefined;
  /** True when absent. */
  readonly trusted?: boolean | undefined;
  readonly configFile?: string | undefined;
  readonly stateFile?: string | undefined;
}

/**
 * What both front ends run on. Results come at once from what is at hand; `charts.onChange` tells when
 * there is more. A bad config, baseline, state or variables file throws a `UserError`.
 */
export class Engine {
  readonly workspace: Workspace;
  readonly sources: Sources;
  readonly charts: ChartStore;
  readonly instances: Instances;
  readonly faults = new Faults((message) => this.host.log(message));
  readonly #configFiles: Derived<string | undefined>;
  readonly #parseConfig = oncePer(parseConfig);
  readonly #parseBaseline = oncePer(parseBaseline);
  #helmModules = new HelmModules(this);
  #options: EngineOptions;
  #chartArrivals = 0;

  constructor(
    readonly host: Host,
    options: EngineOptions = {},
  ) {
    this.workspace = new Workspace(host.files);
    this.sources = this.workspace.sources;
    this.charts = new ChartStore(host);
    this.instances = new Instances(this.workspace, host.files, this);
    this.#configFiles = new Derived(this.sources, () => true);
    this.#options = options;
    this.charts.onChange(() => this.#chartArrivals++);
  }

  /** Rises whenever chart data arrives. */
  get chartArrivals(): number {
    return this.#chartArrivals;
  }

  get options(): EngineOptions {
    return this.#options;
  }

  configure(options: EngineOptions): void {
    this.#options = options;
    this.#helmModules = new HelmModules(this);
  }

  /** Text that takes priority over the file on disk, until it is undefined again. */
  setUnsavedText(file: string, text: string | undefined): void {
    this.sources.setOverlay(file, text);
  }

  unsavedText(file: string): string | undefined {
    return this.sources.overlays.get(this.sources.realPath(file))?.text;
  }

  changedOnDisk(file: string): void {
    this.sources.invalidate(file);
    this.charts.invalidate(file);
  }

  /** Computes something on the text as some edits would leave it. The engine is as before when it returns. */
  withEdits<T>(edits: readonly Edit[], compute: () => T): T {
    const texts = [...editsByFile(edits)].map(
      ([file, own]) => [file.path, applyEdits(file.text, own)] as const,
    );
    return this.workspace.withTexts(new Map(texts), compute);
  }

  /** The findings of the module in a folder, less those in the baseline. They can lie in other folders' files. */
  check(directory: string): Finding[] {
    return distinctFindings(this.review(directory).findings);
  }

  /** As `check`, with what the baseline hides, and before equal findings of several instances are merged. */
  review(directory: string): Review {
    return this.reviewOf(this.inspect(directory));
  }

  /** Holds what the rules found against the ignore comments and the baseline. */
  reviewOf(found: Inspection): Review {
    if (!this.#isChecked(found.directory)) return { findings: [], baselined: [] };
    const inspection = found.skipsReleases ? found : withUnusedIgnores(this, found);
    const baseline = this.baselineFor(found.directory);
    return baseline
      ? applyBaseline(this, baseline, inspection)
      : { findings: inspection.findings, baselined: [] };
  }

  /** What the rules find in each instance, whether or not it is in the baseline. */
  checkEachInstance(directory: string): Finding[] {
    return this.inspect(directory).findings;
  }

  inspect(directory: string): Inspection {
    return this.startCheck(directory).inspect();
  }

  /** What the rules find where nobody calls the module. */
  inspectAsRoot(directory: string): Inspection {
    const root = () => [this.#helmModules.of(this.workspace.rootInstance(directory, []))];
    return this.#startCheck(directory, root).inspect();
  }

  /** Unlike `helmModules`, it evaluates no release before it is checked. */
  startCheck(directory: string): ModuleCheck {
    return this.#startCheck(directory, () => this.#helmModules.in(directory, this.#options.environment));
  }

  actions(directory: string): Action[] {
    const runner = this.#runner(this.configFor(directory));
    return this.contexts(directory).flatMap((context) => runner.actions(context));
  }

  /** One for each instance of the module, and of the installed modules that it calls. None without Helm. */
  helmModules(directory: string, environment = this.#options.environment): HelmModule[] {
    return this.#helmModules.in(directory, environment).map(evaluated);
  }

  /** The module as Terraform sees it when run in its folder, whoever else calls it. */
  rootInstance(directory: string): ModuleInstance {
    return this.instances.root(directory);
  }

  helmModuleOf(instance: ModuleInstance): HelmModule {
    return evaluated(this.#helmModules.of(instance));
  }

  contexts(directory: string): RuleContext[] {
    return this.#contextsOf(this.helmModules(directory));
  }

  /** Whether options, trust and environment allow the network and other programs. A config can still forbid them. */
  get mayReachOut(): boolean {
    const offlineByEnvironment = !["", "0", "false"].includes(this.host.env["TFHELM_OFFLINE"] ?? "");
    return this.#options.trusted !== false && !this.#options.offline && !offlineByEnvironment;
  }

  configFor(directory: string): Config {
    const file = this.configFileFor(directory);
    if (!file) return DEFAULT_CONFIG;
    return this.#parseConfig(readRequired(this.sources, file, "config file"));
  }

  configFileFor(directory: string): string | undefined {
    return (
      this.#options.configFile ??
      this.#configFiles.get(directory, () =>
        [...ancestors(directory)]
          .map((folder) => path.join(folder, CONFIG_FILE_NAME))
          .find((candidate) => this.sources.read(candidate).status !== "missing"),
      )
    );
  }

  baselineFor(directory: string): Baseline | undefined {
    const file = this.#options.baselineFile ?? this.configFor(directory).baseline;
    if (file === undefined) return undefined;
    return this.#parseBaseline(readRequired(this.sources, file, "baseline"));
  }

  /** A fix's edits, with those that keep its HCL aligned as `terraform fmt` has it. */
  finish(edits: readonly Edit[]): Edit[] {
    return [...editsByFile(edits)].flatMap(([file, own]) => (isHcl(file) ? realign(file, own) : own));
  }

  #startCheck(directory: string, helmModules: () => readonly HelmModule[]): ModuleCheck {
    const config = this.configFor(directory);
    const module = this.#isChecked(directory) ? this.workspace.module(directory) : undefined;
    const contexts = module ? this.#contextsOf(helmModules()) : [];
    return new ModuleCheck(
      { directory, module, contexts, config, sources: this.sources },
      this.#runner(config),
    );
  }

  #contextsOf(modules: readonly HelmModule[]): RuleContext[] {
    const { stateFile } = this.#options;
    if (stateFile) readGivenState(this.sources, stateFile);
    return modules.map((module) => ({
      module,
      sources: this.sources,
      deployed: (release) => deployedAttributes(release, this.sources, stateFile),
      helmModuleOf: (instance) => this.#helmModules.of(instance),
    }));
  }

  #isChecked(directory: string): boolean {
    return !this.configFor(directory).excludes(directory) && !isInstalledPath(directory);
  }

  #runner(config: Config): RuleRunner {
    return new RuleRunner(config, this.instances, this.faults, () => this.#helmModules.chartMisses);
  }
}
