import { findAttribute } from "../../hcl/query.js";
import { type InstanceKey, joinAddress, keySuffix } from "../address.js";
import { evaluate } from "../evaluate/evaluate.js";
import { scopeOfOtherBranch } from "../evaluate/other-branch.js";
import type { Scope } from "../evaluate/scope.js";
import { withMarks } from "../values/make.js";
import { Mark } from "../values/marks.js";
import { type Origin, originOf, type Referent, type Value } from "../values/value.js";
import type { Configuration } from "./configuration.js";
import { type Declaration, declaredName, repetitionOf } from "./declaration.js";
import { installedModules, isInstalledPath } from "./installed.js";
import { Memo } from "./memo.js";
import type { Module } from "./module.js";
import { ModuleScope } from "./module-scope.js";
import { localModulePath } from "./module-source.js";
import { readPath } from "./read-path.js";
import {
  combinePresence,
  type Expansion,
  type Presence,
  referenceValue,
  scopeOf,
  type Slot,
} from "./repetition.js";
import { createResource, type ResourceInstance } from "./resource.js";
import { flagOf, variableValue } from "./variable.js";

/** One instance of a `module` block. */
export interface Caller {
  readonly instance: ModuleInstance;
  readonly declaration: Declaration;
  readonly key: InstanceKey;
  readonly presence: Presence;
  /** Where the arguments are evaluated: the calling module, with `count` or `each`. */
  readonly scope: Scope;
}

/** A module with values for its variables. Everything in it is worked out on demand, once. */
export class ModuleInstance {
  /** Empty for a root, else as in `module.a["k"].module.b`. */
  readonly address: string;
  readonly root: ModuleInstance;
  readonly presence: Presence;
  readonly scope: Scope;
  readonly #scopeWhenOff: Scope;
  readonly #values = new Memo();
  readonly #expansions = new Map<Declaration, Expansion>();
  readonly #resources = new Map<Declaration, readonly ResourceInstance[]>();
  readonly #calleeDirectories = new Map<Declaration, string | undefined>();
  readonly #calls = new Map<Declaration, readonly Call[]>();

  constructor(
    readonly module: Module,
    readonly configuration: Configuration,
    readonly caller?: Caller,
  ) {
    this.address = caller
      ? joinAddress(caller.instance.address, callAddress(caller.declaration, caller.key))
      : "";
    this.root = caller?.instance.root ?? this;
    this.presence = caller?.presence ?? "on";
    this.#scopeWhenOff = new ModuleScope(this, { includesOff: true });
    this.scope = this.presence === "off" ? this.#scopeWhenOff : new ModuleScope(this, { includesOff: false });
  }

  /** Whether the root shows that it is applied from its own folder, and is not just a library. */
  get isDeployable(): boolean {
    return this.configuration.isDeployable;
  }

  /** The names of the module calls that lead here, without instance keys. */
  get callNames(): string[] {
    return this.caller ? [...this.caller.instance.callNames, declaredName(this.caller.declaration)] : [];
  }

  resources(mode: "resource" | "data", type: string): readonly ResourceInstance[] {
    return this.module.declarations(mode, type).flatMap((declaration) => this.resourcesOf(declaration));
  }

  /** The instances of one `resource` or `data` block; at least one. */
  resourcesOf(declaration: Declaration): readonly ResourceInstance[] {
    return this.#instantiate(this.#resources, declaration, (slot) =>
      createResource({ instance: this, declaration, ...this.#place(declaration, slot) }),
    );
  }

  /** The instances of the local and installed modules that this one calls. */
  children(): ModuleInstance[] {
    return this.module.declarations("module").flatMap((call) => this.childrenOf(call));
  }

  childrenOf(call: Declaration): ModuleInstance[] {
    if (this.#calleeDirectory(call) === undefined) return [];
    return this.#callsOf(call).flatMap(({ child }) => child ?? []);
  }

  /** The children whose module is in a folder, given as a real path. */
  childrenIn(directory: string): ModuleInstance[] {
    return this.module
      .declarations("module")
      .flatMap((call) => (this.#calleeDirectory(call) === directory ? this.childrenOf(call) : []));
  }

  /** `at` is the reference, for a report of a cycle. */
  variable(name: string, at: Origin): Value | undefined {
    const declaration = this.module.find("variable", name);
    return declaration && this.#values.get(`var.${name}`, at, () => variableValue(this, declaration));
  }

  output(name: string): Value | undefined {
    const declaration = this.module.find("output", name);
    const found = declaration?.attribute("value");
    if (!declaration || !found) return undefined;
    return this.#values.get(`output.${name}`, originOf(found.file, found.attribute.value), () =>
      withMarks(
        evaluate(found.attribute.value, found.file, this.scope),
        flagOf(declaration, "sensitive", this.scope) ? Mark.sensitive : Mark.none,
      ),
    );
  }

  /** What the address of a resource, data source or module call stands for in an expression. */
  referenceTo(declaration: Declaration, at: Origin, includesOff: boolean): Value {
    const isCall = declaration.block.type.text === "module";
    const targets = isCall ? this.#callsOf(declaration) : this.resourcesOf(declaration);
    return (
      this.configuration.budget.spend(targets.length, at) ??
      referenceValue(this.#expansionOf(declaration), targets, at, includesOff)
    );
  }

  #instantiate<T>(cache: Map<Declaration, readonly T[]>, declaration: Declaration, make: (slot: Slot) => T) {
    // First, because in a cycle it fills the cache.
    const { slots } = this.#expansionOf(declaration);
    let made = cache.get(declaration);
    if (!made) cache.set(declaration, (made = slots.map(make)));
    return made;
  }

  #expansionOf(declaration: Declaration): Expansion {
    const known = this.#expansions.get(declaration);
    if (known) return known;
    const repetition = this.#repetitionOf(declaration);
    const expansion =
      this.#expansions.get(declaration) ?? this.configuration.limits.expand(declaration, repetition);
    this.#expansions.set(declaration, expansion);
    return expansion;
  }

  #repetitionOf(declaration: Declaration): Expansion["repetition"] {
    for (const argument of ["count", "for_each"] as const) {
      const found = declaration.attribute(argument);
      if (!found) continue;
      const { file, attribute } = found;
      const name = [declaration.block.type, ...declaration.block.labels].map(({ text }) => text).join(".");
      const value = this.#values.get(`${name}.${argument}`, originOf(file, attribute.value), () =>
        evaluate(attribute.value, file, this.scope),
      );
      return { argument, value };
    }
    return undefined;
  }

  #place(declaration: Declaration, slot: Slot): Pick<Caller, "key" | "presence" | "scope"> {
    const presence = combinePresence(
      combinePresence(this.presence, slot.presence),
      presenceByLifecycle(declaration),
    );
    const outer = presence === "off" ? this.#scopeWhenOff : this.scope;
    const offSwitch = slot.presence === "off" ? repetitionOf(declaration)?.attribute.value : undefined;
    const scope = scopeOf(slot, offSwitch ? scopeOfOtherBranch(offSwitch, outer) : outer);
    return { key: slot.key, presence, scope };
  }

  #callsOf(declaration: Declaration): readonly Call[] {
    return this.#instantiate(this.#calls, declaration, (slot) => {
      const directory = this.#calleeDirectory(declaration);
      const { configuration } = this;
      const child =
        directory !== undefined && !this.#isInside(directory) && configuration.limits.admit(declaration)
          ? new ModuleInstance(configuration.moduleIn(directory), configuration, {
              instance: this,
              declaration,
              ...this.#place(declaration, slot),
            })
          : undefined;
      return {
        mode: "module",
        type: "",
        name: declaredName(declaration),
        address: callAddress(declaration, slot.key),
        child,
        read: ([name, ...rest]) => readPath(child?.output(String(name)), rest),
      };
    });
  }

  #calleeDirectory(call: Declaration): string | undefined {
    if (!this.#calleeDirectories.has(call)) this.#calleeDirectories.set(call, this.#locateCallee(call));
    return this.#calleeDirectories.get(call);
  }

  #locateCallee(call: Declaration): string | undefined {
    // Terraform refuses a second call of one name, which is no fault of the module that it calls.
    if (this.module.find("module", declaredName(call)) !== call) return undefined;
    const { sources, rootModule } = this.configuration;
    const local = localModulePath(this.module.directory, call.attribute("source")?.attribute.value);
    // Some code names a folder of an installed module by its path, which exists only after init.
    if (local) return isInstalledPath(local) && !sources.stat(local) ? undefined : sources.realPath(local);
    const installed = installedModules(sources, rootModule.directory).get(
      [...this.callNames, declaredName(call)].join("."),
    );
    // A folder that is gone, or that links to somewhere else, is not read.
    const real = installed && sources.stat(installed) && sources.realPath(installed);
    return real && isInstalledPath(real) ? real : undefined;
  }

  #isInside(directory: string): boolean {
    return (
      this.module.directory === directory || (!!this.caller && this.caller.instance.#isInside(directory))
    );
  }
}

/** A module call. It has no child when the module is not installed, or calls itself. */
interface Call extends Referent {
  readonly child: ModuleInstance | undefined;
}

/** OpenTofu's `lifecycle { enabled }` may leave a block out, and does not change its address. */
function presenceByLifecycle(declaration: Declaration): Presence {
  const hasSwitch = declaration.blocks("lifecycle").some(({ block }) => findAttribute(block.body, "enabled"));
  return hasSwitch ? "unknown" : "on";
}

function callAddress(declaration: Declaration, key: InstanceKey): string {
  return `module.${declaredName(declaration)}${keySuffix(key)}`;
}
