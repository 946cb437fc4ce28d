import path from "node:path";
import { quoteString } from "../../hcl/edit/quote.js";
import { isHeldBelowFromAbove } from "../../helm/provider-above.js";
import {
  HELM_PROVIDER,
  type ProviderVersions,
  providerVersions,
  requiredHelmName,
} from "../../helm/provider-versions.js";
import { unreadHelmCalls } from "../../helm/unread-calls.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import type { ProviderConstraint } from "../../terraform/provider-version.js";
import { terragruntMentions } from "../../terraform/terragrunt.js";
import { canMeetAll } from "../../terraform/version-constraint.js";
import { type Edit, replace } from "../../text/edit.js";
import { defineRule, type Problem } from "../rule.js";
import { placeName, quoted } from "../wording.js";
import { mayGetRequirements, requireHelm, takesRequirement } from "./add-constraint.js";
import { migrateRoot } from "./migrate-root.js";
import { isNeededAround, referenceUses, settingUses, type SyntaxUse } from "./syntax-uses.js";
import { underConstraint } from "./versions.js";

const SET_BLOCK = 'set {\n  name  = "replicaCount"\n  value = "2"\n}';
const CAP = "< 3.0";

export const providerConstraint = defineRule({
  id: "provider-constraint",
  severity: "warning",
  docs: {
    what: "Finds Helm provider constraints that let in a major version which the code cannot run on, or that cannot be met.",
    why: `Provider 3 runs no module that has provider 2's blocks. Under an open constraint, or none, such code works until the next fresh \`init\` or \`init -upgrade\`. One fix caps the constraint, and the other converts the root module and its local modules.

| The code needs | And | Severity |
| --- | --- | --- |
| Provider 2 | Nothing excludes 3 | \`warning\` |
| Provider 2 | Only the lock file excludes 3 | \`info\` |
| Provider 2 | Code that is not at hand may exclude 3: its root module, Terragrunt, or a module that \`init\` has not installed | \`info\` |
| Provider 3 | A written constraint admits 2 | \`info\` |
| Either | The lock file or another constraint contradicts the constraint | \`error\` |

The constraints of a root and of all its local modules count together, as they do for \`init\`. Those of remote modules count once \`init\` has installed them.`,
    bad: underConstraint(">= 2.9", SET_BLOCK),
    good: underConstraint(">= 2.9, < 3.0", SET_BLOCK),
  },

  *checkModule({ instance }) {
    const versions = providerVersions(instance);
    const impossible = [...contradictions(versions)];
    yield* impossible;
    const texts = versions.constraints.map(({ text }) => text);
    const admitsBoth = canMeetAll([...texts, ">= 3"]) && canMeetAll([...texts, CAP]);
    if (impossible.length > 0 || !versions.isKnown || !admitsBoth) return;

    const uses = [
      ...settingUses(instance.module),
      ...referenceUses(instance).filter((use) => !use.isGuarded),
    ];
    // Where the selected major rejects the code, or both do, the syntax is what is reported.
    const runsOn2 = versions.locked ? versions.allows(CAP) : !isNeededAround(instance, 3);
    const use = uses.find(({ major }) => major === (runsOn2 ? 2 : 3));
    const constraint = nearestConstraint(instance, versions);
    if (isShownElsewhere(instance, versions)) return;
    if (use && runsOn2) yield admits3(instance, versions, constraint, use);
    else if (use && constraint) yield admits2(constraint);
  },
});

function* contradictions({ constraints, contradictedLock }: ProviderVersions): Iterable<Problem> {
  if (!contradictedLock && canMeetAll(constraints.map(({ text }) => text))) return;
  // In one order for every module, with the user's own files last, where a conflict is shown.
  const rank = ({ span }: ProviderConstraint) =>
    `${isInstalledPath(span.file.path) ? 0 : 1}${span.file.path}`;
  const sorted = constraints.toSorted((a, b) => rank(a).localeCompare(rank(b)));
  for (const [index, { text, span: at }] of sorted.entries()) {
    const other = sorted.slice(0, index + 1).find((each) => !canMeetAll([text, each.text]));
    if (other) {
      const rival = other.span === at ? "" : ` and ${quoted(other.text)} in ${folderAndLine(other)}`;
      yield {
        at,
        severity: "error",
        message: `Init will fail: no version of the Helm provider meets ${quoted(text)}${rival}. Change the constraint.`,
      };
    } else if (contradictedLock && !canMeetAll([text, contradictedLock.version])) {
      yield {
        at,
        severity: "error",
        message: `Init and plan will fail: the lock file selects Helm provider ${contradictedLock.version}, which ${quoted(text)} rules out. Run terraform init -upgrade, or change the constraint.`,
      };
    }
  }
}

function folderAndLine({ span: { file, start } }: ProviderConstraint): string {
  return `${file.path.split(/[\\/]/).slice(-2).join("/")} on line ${file.positionAt(start).line + 1}`;
}

/** The module's own, or else that of the closest caller, where one finding serves all the modules below. */
function nearestConstraint(
  instance: ModuleInstance,
  versions: ProviderVersions,
): ProviderConstraint | undefined {
  const own = versions.constraints.find(({ module }) => module === instance.module);
  return own ?? (instance.caller && nearestConstraint(instance.caller.instance, versions));
}

/** One constraint anywhere holds the whole root, so a missing one is shown in the first module that needs it. */
function isShownElsewhere(
  { configuration, module }: ModuleInstance,
  { constraints }: ProviderVersions,
): boolean {
  const first = configuration.modules.find((each) => settingUses(each).some(({ major }) => major === 2));
  return constraints.length === 0 && first !== undefined && first !== module;
}

function admits3(
  instance: ModuleInstance,
  { locked }: ProviderVersions,
  constraint: ProviderConstraint | undefined,
  use: SyntaxUse,
): Problem {
  const below = constraint ? instance.configuration.modulesFrom(constraint.module).flatMap(settingUses) : [];
  const example = below.find(({ major }) => major === 2) ?? use;
  const cause = constraint
    ? `${quoted(constraint.text)} admits Helm provider 3, which rejects ${example.name} ${placeName(example.at, constraint.span)}`
    : `no constraint excludes Helm provider 3, which rejects ${use.name}`;
  const holder = possibleHolder(instance, constraint);
  let when = "Plan fails after a fresh init";
  if (locked) when = "This holds only through the lock file, and fails after init -upgrade";
  else if (holder) when = `Plan fails unless ${holder} holds provider 2`;
  const edits = constraint ? withBound(constraint, CAP) : requireHelm(instance.module, CAP, use.at.file);
  return {
    at: constraint?.span ?? use.at,
    severity: locked || holder ? "info" : "warning",
    message: `${when}: ${cause}. Keep the provider below 3, or migrate.`,
    fixes: [
      {
        title: "Keep the Helm provider below 3",
        safe: !!constraint || takesRequirement(instance),
        preferred: !holder,
        edits,
      },
      {
        title: "Migrate to Helm provider 3",
        safe: false,
        preferred: false,
        edits: migrateRoot(instance.root),
      },
    ],
  };
}

/** What may hold the provider below 3 without showing it here. */
function possibleHolder(
  instance: ModuleInstance,
  constraint: ProviderConstraint | undefined,
): string | undefined {
  const { root, configuration } = instance;
  if (terragruntMentions(configuration.sources, root.module.directory, HELM_PROVIDER)) return "Terragrunt";
  if (constraint) return undefined;
  if (configuration.modules.some(({ unreadable }) => unreadable.length > 0)) return "an unread file";
  const call = unreadUserOfHelm(root);
  if (call) return `module.${declaredName(call)}`;
  // A module that says nothing of the provider, and is not applied by itself, leaves it to an unseen root.
  const isPart =
    !instance.isDeployable ||
    isHeldBelowFromAbove(instance, 3) ||
    mayGetRequirements(root) ||
    isProviderFragment(root.module);
  return isPart && !requiredHelmName(instance.module) ? "the root module" : undefined;
}

/** Where the code at hand has no release, its provider block must be there for another module. */
function unreadUserOfHelm(root: ModuleInstance): Declaration | undefined {
  const instances = instancesAround(root);
  const hasReleases = instances.some(
    ({ module }) => module.declarations("resource", "helm_release").length > 0,
  );
  const unreadCalls = (instance: ModuleInstance) =>
    instance.module.declarations("module").filter((call) => instance.childrenOf(call).length === 0);
  return (
    instances.flatMap(unreadHelmCalls)[0] ?? (hasReleases ? undefined : instances.flatMap(unreadCalls).at(-1))
  );
}

/** A folder in which nothing can use its provider blocks is there to be linked or copied into a root. */
function isProviderFragment(module: Module): boolean {
  return (
    ["resource", "module"].every((type) => module.declarations(type).length === 0) &&
    module.declarations("data", "helm_template").length === 0 &&
    /^_?(providers?|common|shared|templates?)$/.test(path.basename(module.directory))
  );
}

function admits2(constraint: ProviderConstraint): Problem {
  return {
    at: constraint.span,
    severity: "info",
    message: `This fails wherever a lock file or a caller holds Helm provider 2: ${quoted(constraint.text)} admits it, but the code has provider 3's syntax. Require 3.0 or later.`,
    fixes: [{ title: "Require Helm provider 3", safe: true, edits: withBound(constraint, ">= 3.0") }],
  };
}

/** Replaces the terms that bound the same side. */
function withBound({ text, span }: ProviderConstraint, bound: string): Edit[] {
  const kept = text
    .split(",")
    .map((term) => term.trim())
    .filter((term) => term[0] !== bound[0]);
  const terms = bound === CAP ? [...kept, bound] : [bound, ...kept];
  return [replace(span, quoteString(terms.join(", ")))];
}
