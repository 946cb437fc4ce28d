import { valuesJson } from "../features/values/json.js";
import { valuesYaml } from "../features/values/yaml.js";
import type { ValuesCommandOptions } from "./commands/values.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print } from "./output.js";
import { releaseTarget, rootReleases, tellOfNoRelease } from "./root-releases.js";
import { withEngine } from "./with-engine.js";

/** Gives the exit status. */
export function runValues(
  givenDirectory: string,
  givenAddress: string | undefined,
  options: ValuesCommandOptions,
): Promise<number> {
  const target = releaseTarget(givenDirectory, givenAddress);
  return withEngine([target.directory], options, async (engine) => {
    const { releases, isIncomplete } = await rootReleases(engine, target);
    if (options.format === "json") print(valuesJson(releases, options));
    else if (releases.length === 0) tellOfNoRelease(target);
    else
      print(releases.map((release) => valuesYaml(release, { ...options, displayPath }).text).join("---\n"));
    return isIncomplete || releases.some(({ error }) => error) ? ExitStatus.findings : ExitStatus.clean;
  });
}
