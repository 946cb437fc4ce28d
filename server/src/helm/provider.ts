import { isJsonFile } from "../hcl/edit/layout.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Declaration, Module } from "../terraform/modules/module.js";
import { isHeldBelowFromAbove, modulesAbove } from "./provider-above.js";
import { helmProviderBlocks } from "./provider-parts.js";
import { providerVersions } from "./provider-versions.js";
import { type ProviderMajor, SET_KINDS } from "./set/entry.js";

/** Which major of the Helm provider applies to a module. */
export interface ProviderChoice {
  readonly major: ProviderMajor;
  readonly basis: "lock-file" | "constraint" | "syntax" | "folder-above" | "newest";
  /** Completes "Provider 3 applies because …". */
  readonly reason: string;
}

/** Blocks in provider 2, and arguments in provider 3. */
const RELEASE_PARTS = [...SET_KINDS, "postrender"];
const PROVIDER_PARTS = ["kubernetes", "experiments", "registry", "registries"];

export function chooseProvider(instance: ModuleInstance): ProviderChoice {
  const { locked, constraints } = providerVersions(instance);
  if (locked) {
    const major = Number.parseInt(locked.version) >= 3 ? 3 : 2;
    return { major, basis: "lock-file", reason: `the lock file selects ${locked.version}` };
  }

  const against3 = constraints.find((constraint) => !constraint.admits(3));
  const against2 = constraints.find((constraint) => ![0, 1, 2].some((major) => constraint.admits(major)));
  const deciding = against3 ?? against2;
  if (deciding) {
    const major = against3 ? 2 : 3;
    const reason = `the constraint "${deciding.text}" rules out provider ${against3 ? 3 : 2}`;
    return { major, basis: "constraint", reason };
  }

  for (let current: ModuleInstance | undefined = instance; current; current = current.caller?.instance) {
    const major = syntaxInUse(current.module);
    if (major)
      return { major, basis: "syntax", reason: "no constraint decides, and the code has its syntax" };
  }
  const syntaxAbove = modulesAbove(instance)
    .map(syntaxInUse)
    .find((major) => major !== undefined);
  if (syntaxAbove === 2 || isHeldBelowFromAbove(instance, 3))
    return {
      major: 2,
      basis: "folder-above",
      reason: "the module in a folder above this one is written for it",
    };
  return { major: 3, basis: "newest", reason: "nothing limits the version, so init selects the newest" };
}

/** The major whose syntax most of the module has. JSON has one syntax for both. */
function syntaxInUse(module: Module): ProviderMajor | undefined {
  const lead = (declarations: readonly Declaration[], parts: readonly string[]): number =>
    declarations
      .filter(({ file }) => !isJsonFile(file))
      .flatMap((declaration) =>
        parts.map(
          (part) => Number(!!declaration.attribute(part)) - Math.sign(declaration.blocks(part).length),
        ),
      )
      .reduce((sum, vote) => sum + vote, 0);
  const argumentsLead =
    lead(module.declarations("resource", "helm_release"), RELEASE_PARTS) +
    lead(module.declarations("data", "helm_template"), RELEASE_PARTS) +
    lead(helmProviderBlocks(module), PROVIDER_PARTS);
  if (argumentsLead === 0) return undefined;
  return argumentsLead > 0 ? 3 : 2;
}
