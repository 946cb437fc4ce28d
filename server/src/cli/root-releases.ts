import { existsSync } from "node:fs";
import type { Engine } from "../engine/engine.js";
import { distinctFindings, toFinding } from "../engine/finding.js";
import { UserError } from "../engine/user-error.js";
import { fileAndLine } from "../features/places.js";
import { unreadFiles } from "../features/unread-files.js";
import { unreadModulesLines, unreadModulesOf } from "../features/unread-modules.js";
import { releasesUnder, selectReleases } from "../features/values/releases.js";
import type { Release } from "../helm/release.js";
import { analysisLimit, limitsPassedBy } from "../rules/terraform/analysis-limit.js";
import { instancesUnder } from "../terraform/modules/tree.js";
import { displayPath, printError } from "./output.js";
import { fromWorkingDirectory } from "./working-directory.js";

/** What `values` and `render` are asked for. */
export interface ReleaseTarget {
  readonly directory: string;
  readonly address: string | undefined;
}

/** Reads `[DIR] [ADDRESS]`, of which either can be left out. */
export function releaseTarget(first: string, second: string | undefined): ReleaseTarget {
  if (second === "") throw new UserError("The address is empty. Leave it out to get every release.");
  const isAddress = second === undefined && /^(helm_release|module|data)\./.test(first) && !existsSync(first);
  return { directory: fromWorkingDirectory(isAddress ? "." : first), address: isAddress ? first : second };
}

/** The releases of a folder that is read as the root module. What they may lack is told on standard error. */
export async function rootReleases(
  engine: Engine,
  { directory, address }: ReleaseTarget,
): Promise<{ releases: Release[]; isIncomplete: boolean }> {
  const all = releasesUnder(engine, directory);
  const root = engine.rootInstance(directory);
  const instances = instancesUnder(root);
  const limits = all.flatMap((release) =>
    Array.from(limitsPassedBy(release), (it) => toFinding(analysisLimit, it)),
  );
  const modules = instances.map(({ module }) => module);
  const faults = [...(await unreadFiles(engine, modules, [root])), ...distinctFindings(limits)];
  for (const { at, message } of faults)
    printError(`The values may be incomplete. ${fileAndLine(at, displayPath)}: ${message}`);

  const environments = [...engine.instances.environmentsOf(root.module.directory).keys()];
  if (engine.options.environment === undefined && environments.length > 0)
    printError(`No environment's variables are applied. Pick one with --env: ${environments.join(", ")}.`);
  // One release's values are whole without the other modules.
  if (address === undefined || address.startsWith("module."))
    unreadModulesLines(unreadModulesOf(instances)).forEach(printError);
  return { releases: selectReleases(all, address), isIncomplete: faults.length > 0 };
}

export function tellOfNoRelease({ directory }: ReleaseTarget): void {
  printError(`There is no helm_release in ${displayPath(directory)} or its local modules.`);
}
