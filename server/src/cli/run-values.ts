import { confirmSyntaxErrors } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { distinctFindings, type Finding, toFinding } from "../engine/finding.js";
import { valuesJson } from "../features/values/json.js";
import { releasesUnder, selectReleases } from "../features/values/releases.js";
import { valuesYaml } from "../features/values/yaml.js";
import { analysisLimit, limitsPassedBy } from "../rules/terraform/analysis-limit.js";
import { syntaxError, syntaxErrorsIn } from "../rules/terraform/syntax-error.js";
import { notChecked, unreadableFile } from "../rules/terraform/unreadable-file.js";
import { instancesUnder } from "../terraform/modules/tree.js";
import type { ValuesCommandOptions } from "./commands/values.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printError } from "./output.js";
import { releaseTarget } from "./release-target.js";
import { withEngine } from "./with-engine.js";

/** Gives the exit status. */
export function runValues(
  givenDirectory: string,
  givenAddress: string | undefined,
  options: ValuesCommandOptions,
): Promise<number> {
  const { directory, address } = releaseTarget(givenDirectory, givenAddress);
  return withEngine([directory], options, async (engine) => {
    const all = releasesUnder(engine, directory);
    const limits = all
      .flatMap((release) => [...limitsPassedBy(release)])
      .map((problem) => toFinding(analysisLimit, problem));
    const faults = [...(await fileFaults(engine, directory)), ...distinctFindings(limits)];
    for (const { at, message } of faults) {
      const line = at.file.positionAt(at.start).line + 1;
      printError(`The values may be incomplete. ${displayPath(at.file.path)}:${line}: ${message}`);
    }
    const environments = [...engine.instances.environmentsOf(engine.sources.realPath(directory)).keys()];
    if (options.env === undefined && environments.length > 0) {
      printError(`No environment's variables are applied. Pick one with --env: ${environments.join(", ")}.`);
    }
    const releases = selectReleases(all, address);
    if (options.format === "json") print(valuesJson(releases, options));
    else if (releases.length === 0)
      printError(`There is no helm_release in ${displayPath(directory)} or its local modules.`);
    else
      print(releases.map((release) => valuesYaml(release, { ...options, displayPath }).text).join("---\n"));
    return faults.length > 0 || releases.some(({ error }) => error) ? ExitStatus.findings : ExitStatus.clean;
  });
}

/** The first fault of each file that does not parse or cannot be read. */
async function fileFaults(engine: Engine, directory: string): Promise<Finding[]> {
  const root = engine.rootInstance(directory);
  const modules = [...new Set(instancesUnder(root).map(({ module }) => module))];
  const { varFiles, unreadableVarFiles } = root.configuration;
  const parsed = [...modules.flatMap(({ files }) => files), ...varFiles];
  const unreadable = [...modules.flatMap((module) => module.unreadable), ...unreadableVarFiles];
  const findings = [
    ...parsed.flatMap(syntaxErrorsIn).map((problem) => toFinding(syntaxError, problem)),
    ...unreadable.map((file) => toFinding(unreadableFile, notChecked(file))),
  ];
  const confirmed = await confirmSyntaxErrors(engine, findings);
  return confirmed.filter(({ at }, index) => confirmed[index - 1]?.at.file !== at.file);
}
