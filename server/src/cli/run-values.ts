import path from "node:path";
import { valuesJson } from "../features/values/json.js";
import { releasesUnder, selectReleases } from "../features/values/releases.js";
import { printYaml } from "../helm/values/print.js";
import type { ValuesCommandOptions } from "./commands/values.js";
import { ExitStatus } from "./exit-status.js";
import { print, unicodeEscape } from "./output.js";
import { withEngine } from "./with-engine.js";

/** Gives the exit status. */
export function runValues(
  givenDirectory: string,
  address: string | undefined,
  options: ValuesCommandOptions,
): Promise<number> {
  const directory = path.resolve(givenDirectory);
  return withEngine([directory], options, async (engine) => {
    const releases = selectReleases(releasesUnder(engine, directory), address);
    // JSON escapes only the first block of control characters, and terminals obey the second too.
    if (options.format === "json")
      print(valuesJson(releases, options).replace(/[\u007f-\u009f]/g, unicodeEscape));
    else print(releases.map((release) => printYaml(release.values, options)).join("---\n"));
    return releases.some((release) => release.error) ? ExitStatus.findings : ExitStatus.clean;
  });
}
