import { withChartData } from "../../engine/check-paths.js";
import type { Engine } from "../../engine/engine.js";
import type { Finding } from "../../engine/finding.js";
import { whyNotValid } from "../../engine/fixes/plan.js";
import { select } from "../../engine/selection.js";
import type { Obstacle } from "../../helm/syntax/conversion.js";
import type { Module } from "../../terraform/modules/module.js";
import { startOf } from "../places.js";
import { unreadFiles } from "../unread-files.js";
import { type Group, ModuleGraph } from "./groups.js";
import type { Note } from "./notes.js";
import { type GroupPlan, planGroup } from "./plan-group.js";

export interface Migration {
  readonly ready: readonly GroupPlan[];
  /** Those with obstacles, which stay as they are. */
  readonly blocked: readonly GroupPlan[];
  /** Folders and files that could not be searched for Helm code. */
  readonly unsearched: readonly Obstacle[];
}

/**
 * Plans the modules under some paths, with their local children. `reach` says what becomes of modules
 * elsewhere that have to change with them: they are an obstacle, or are included.
 */
export async function planMigration(
  engine: Engine,
  paths: readonly string[],
  reach: "named" | "connected",
): Promise<Migration> {
  const { modules, unreadableFolders } = select(engine, paths);
  const graph = new ModuleGraph(engine, modules);
  const named = new Set(modules);
  const isAskedFor = (directory: string) =>
    reach === "connected" || withCallers(graph, directory).some((caller) => named.has(caller));

  const plans: GroupPlan[] = [];
  const groups = graph.groupsOf(modules);
  for (const group of groups) {
    const plan = await withChartData(engine, () => planGroup(engine, group));
    if (!plan) continue;
    const obstacles = [...plan.obstacles, ...scopeObstacles(engine, graph, plan, isAskedFor)];
    for (const rewrite of obstacles.length === 0 ? plan.rewrites : []) {
      const reason = await whyNotValid(engine, rewrite);
      if (reason)
        obstacles.push({ at: startOf(rewrite.before.path), reason: `This file cannot be vetted: ${reason}` });
    }
    plans.push({ ...plan, obstacles });
  }
  return {
    ready: plans.filter(({ obstacles }) => obstacles.length === 0),
    blocked: plans.filter(({ obstacles }) => obstacles.length > 0),
    unsearched: [...unreadableFolders, ...(await unreadOutside(engine, modules, groups))].map(
      ({ at, message }) => ({ at, reason: message }),
    ),
  };
}

/** A module can seem to have no Helm code just because the file that has it is broken. */
async function unreadOutside(
  engine: Engine,
  directories: readonly string[],
  groups: readonly Group[],
): Promise<Finding[]> {
  const grouped = new Set(groups.flatMap(({ members }) => members));
  const modules = directories.filter((it) => !grouped.has(it)).map((it) => engine.workspace.module(it));
  const mayHideHelm = ({ files, unreadable }: Module) =>
    unreadable.length > 0 || files.some(({ source }) => source.text.includes("helm"));
  return unreadFiles(engine, modules.filter(mayHideHelm), []);
}

/** One file's share, for those who convert step by step. The other files become things to do. */
export function narrowToFile(migration: Migration, file: string): Migration {
  const ready = migration.ready.map((plan): GroupPlan => {
    const others = plan.rewrites.filter(({ before }) => before.path !== file);
    const notes = others.map(({ before }): Note => ({
      kind: "to-do",
      at: startOf(before.path),
      text: "Convert this file too.",
    }));
    return {
      ...plan,
      rewrites: plan.rewrites.filter(({ before }) => before.path === file),
      releases: plan.releases.filter((header) => header.file.path === file),
      notes: [...notes, ...plan.notes.filter(({ at }) => at.file.path === file)],
    };
  });
  return { ...migration, ready };
}

export function leavesWorkByHand({ ready, blocked, unsearched }: Migration): boolean {
  return (
    blocked.length + unsearched.length > 0 ||
    ready.some(({ notes }) => notes.some(({ kind }) => kind === "to-do"))
  );
}

function scopeObstacles(
  engine: Engine,
  graph: ModuleGraph,
  { changed, members, roots, rewrites }: GroupPlan,
  isAskedFor: (directory: string) => boolean,
): Obstacle[] {
  const isExcluded = (directory: string) => {
    const config = engine.configFor(directory);
    const files = engine.workspace.module(directory).files.map(({ source }) => source.path);
    return (
      config.excludes(directory) ||
      rewrites.some(({ before }) => files.includes(before.path) && config.excludes(before.path))
    );
  };
  const whyNot = (directory: string) => {
    if (isExcluded(directory))
      return "This module has to change too, but the config excludes it. Lift that, or convert it by hand.";
    if (!isAskedFor(directory))
      return "This module shares code with those that you named, so it has to change too. Name it as well.";
    const tops = withCallers(graph, directory).filter((caller) => graph.callersOf(caller).length === 0);
    if (members.includes(directory) || tops.every((top) => roots.includes(top))) return undefined;
    return "This module reads a release's metadata as a list, and other roots call it too. Pass it the fields that it needs instead.";
  };
  return changed.flatMap((directory) => {
    const reason = whyNot(directory);
    return reason ? { at: startOf(directory), reason } : [];
  });
}

function withCallers(graph: ModuleGraph, directory: string): string[] {
  const found = new Set([directory]);
  for (const each of found) for (const caller of graph.callersOf(each)) found.add(caller);
  return [...found];
}
