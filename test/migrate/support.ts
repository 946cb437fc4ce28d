import path from "node:path";
import { leavesWorkByHand, planMigration } from "../../server/src/features/migrate/plan.js";
import { summarize } from "../../server/src/features/migrate/summary.js";
import { engineWith } from "../support/engine.js";

/** Plans the migration of a temporary folder. `prepare` can add what text cannot, such as symlinks. */
export async function migrate(
  files: Record<string, string>,
  paths = ["."],
  prepare?: (root: string) => void,
) {
  const { engine, root } = engineWith(files);
  prepare?.(root);
  const migration = await planMigration(
    engine,
    paths.map((each) => path.join(root, each)),
    "named",
  );
  const show = (file: string) => path.relative(root, file) || ".";
  const rewrites = migration.ready.flatMap((plan) => plan.rewrites);
  return {
    changed: Object.fromEntries(rewrites.map(({ before, after }) => [show(before.path), after])),
    summary: summarize(migration, "Converted", show).join("\n"),
    isComplete: !leavesWorkByHand(migration),
  };
}

export const release = (...items: string[]) =>
  `resource "helm_release" "app" {\n${items.map((item) => `${item.replace(/^/gm, "  ")}\n`).join("")}}\n`;

export const entry = (name: string, value: string, kind = "set") =>
  `${kind} {\n  name  = "${name}"\n  value = ${value}\n}`;

export const listed = (...entries: string[]) =>
  `set = [\n${entries.map((each) => `${each.replace("set ", "").replace(/^/gm, "  ")},\n`).join("")}]`;

export const calling = (source: string) => `module "app" {\n  source = "${source}"\n}\n`;

export const OLD = release(entry("a", "1"));
export const NEW = release(listed(entry("a", "1")));
