import type { Engine } from "../../engine/engine.js";
import { UnsavedEdits } from "../../engine/fixes/unsaved-edits.js";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { HELM_PROVIDER } from "../../helm/provider-versions.js";
import { type Conversion, joinConversions, type Obstacle } from "../../helm/syntax/conversion.js";
import { planModuleMigration } from "../../helm/syntax/module.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import type { Module } from "../../terraform/modules/module.js";
import { providerRequirements } from "../../terraform/provider-version.js";
import { admitsMajor } from "../../terraform/version-constraint.js";
import { type Edit, editsByFile } from "../../text/edit.js";
import type { Span } from "../../text/source.js";
import { startOf } from "../places.js";
import { explainDifference, findDifferences, ranOnProvider2 } from "./compare.js";
import type { Group } from "./groups.js";
import {
  blockAddress,
  type Note,
  noteOnRemoteModule,
  notesOnOutputs,
  notesOnRelease,
  notesOnVariablesFiles,
} from "./notes.js";
import { remoteModulesOf } from "./remote-modules.js";
import { findRepair } from "./repair.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";
import { repairVersion } from "./versions.js";

/** With any obstacle, none of the rewrites may be saved. */
export interface GroupPlan extends Group {
  readonly rewrites: readonly Rewrite[];
  /** The folders whose files change. */
  readonly changed: readonly string[];
  /** The header of each `helm_release` block. */
  readonly releases: readonly Span[];
  readonly obstacles: readonly Obstacle[];
  readonly notes: readonly Note[];
}

/** Each round makes one repair in each release. What is left after them is reported as a difference. */
const MAX_ROUNDS = 200;

/** Works in memory, and the engine is as before when it returns. Undefined when there is nothing to convert. */
export function planGroup(engine: Engine, group: Group): GroupPlan | undefined {
  const before = takeSnapshot(engine, group);
  const syntax = convertSyntax(before);
  const unreadable = group.members.flatMap((member) => unreadableParts(engine.workspace.module(member)));
  const obstacles = [...unreadable, ...syntax.obstacles, ...remoteObstacles(engine, before)];
  if (syntax.edits.length + obstacles.length === 0) return undefined;

  const unsaved = new UnsavedEdits(engine);
  try {
    const repairs = repairReleases(unsaved, () => takeSnapshot(engine, group));
    let after = takeSnapshot(engine, group);
    // A file that modules share takes a round for each.
    for (let round = 0; round < before.modules.size; round++) {
      const { edits } = convertSyntax(after);
      if (edits.length === 0) break;
      unsaved.apply(edits);
      after = takeSnapshot(engine, group);
    }
    if (obstacles.length === 0) obstacles.push(...constraintConflicts(after));
    obstacles.push(...valueChanges(before, after));

    const { rewrites } = unsaved;
    const paths = new Set(rewrites.map((rewrite) => rewrite.before.path));
    const changed = [...before.modules].filter(([, [{ module }]]) =>
      module.files.some(({ source }) => paths.has(source.path)),
    );
    const blocks = [...before.releases.values()].filter(({ resource }) => resource.mode === "resource");
    return {
      ...group,
      rewrites,
      changed: changed.map(([directory]) => directory),
      releases: [
        ...new Map(blocks.map(({ resource, header }) => [resource.declaration.block, header])).values(),
      ],
      obstacles,
      notes: notesOn(engine, after, repairs),
    };
  } finally {
    unsaved.discard();
  }
}

function convertSyntax({ modules }: Snapshot): Conversion {
  const conversions = Array.from(modules.values(), (instances) => planModuleMigration(...instances));
  const byFile = new Map(conversions.flatMap(({ edits }) => [...editsByFile(edits)]));
  return { edits: [...byFile.values()].flat(), obstacles: joinConversions(conversions).obstacles };
}

/** Gives what was done, each with the key of its release. */
function repairReleases(unsaved: UnsavedEdits, current: () => Snapshot): (readonly [string, string])[] {
  const done: (readonly [string, string])[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const byBlock = new Map<unknown, readonly Edit[]>();
    for (const [key, release] of current().releases) {
      const { block } = release.resource.declaration;
      if (byBlock.has(block) || !ranOnProvider2(release)) continue;
      const repair = findRepair(release) ?? repairVersion(release);
      if (!repair) continue;
      byBlock.set(block, repair.edits);
      done.push([key, repair.description]);
    }
    if (byBlock.size === 0) break;
    unsaved.apply([...byBlock.values()].flat());
  }
  return done;
}

function valueChanges(before: Snapshot, after: Snapshot): Obstacle[] {
  return [...before.releases].flatMap(([key, release]) => {
    const converted = after.releases.get(key);
    if (!converted)
      return { at: release.header, reason: `${release.address} would be gone. Convert it by hand.` };
    const differences = ranOnProvider2(release) ? findDifferences(release, converted) : [];
    return differences.map((difference) => explainDifference(release, difference));
  });
}

/** What does not parse could hide a block or a reference. */
function unreadableParts({ files, unreadable }: Module): Obstacle[] {
  return [
    ...unreadable.map(({ path, cause }) => ({ at: startOf(path), reason: `This cannot be read: ${cause}.` })),
    ...files.flatMap(({ source, errors }) =>
      errors
        .filter(({ code }) => code !== "block-in-object")
        .slice(0, 1)
        .map((error) => ({ at: source.span(error), reason: `This does not parse. ${error.message}` })),
    ),
  ];
}

function remoteObstacles(engine: Engine, { modules }: Snapshot): Obstacle[] {
  return [...modules.values()]
    .flat()
    .flatMap((instance) => remoteModulesOf(engine, instance))
    .filter(({ status }) => status === "needs-provider-2")
    .map(({ call }) => ({
      at: call.file.span(call.block.type),
      reason: `module.${declaredName(call)} still needs provider 2. Choose a version of it for provider 3, and run \`terraform get -update\`.`,
    }));
}

/** A half-migrated group can hold a pin such as 3.0.2, which the new constraints rule out. */
function constraintConflicts({ modules }: Snapshot): Obstacle[] {
  return [...modules.values()].flat().flatMap((instance) => {
    const { constraints } = providerRequirements(instance, HELM_PROVIDER);
    const all = constraints.map(({ text }) => text).join(",");
    const narrow = constraints.find(({ text }) => !admitsMajor(`${text}, >= 3.1`, 3));
    if (!narrow || admitsMajor(all, 3)) return [];
    return {
      at: narrow.span,
      reason: "This constraint rules out provider 3.1, which the converted modules ask for. Widen it.",
    };
  });
}

function notesOn(
  engine: Engine,
  { modules, releases }: Snapshot,
  repairs: readonly (readonly [string, string])[],
): Note[] {
  const instances = [...modules.values()].flat();
  return [
    ...repairs.flatMap(([key, description]): Note[] => {
      const release = releases.get(key);
      return release
        ? [{ kind: "rewritten", at: release.header, text: `${blockAddress(release)}: ${description}` }]
        : [];
    }),
    ...[...releases.values()].flatMap(notesOnRelease),
    ...instances.flatMap(notesOnOutputs),
    ...instances.flatMap(notesOnVariablesFiles),
    ...instances.flatMap((instance) => remoteModulesOf(engine, instance)).flatMap(noteOnRemoteModule),
  ];
}
