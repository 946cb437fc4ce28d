import { fileAndLine } from "../features/places.js";
import { render } from "../features/render/render.js";
import type { RenderOptions } from "./commands/render.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printError } from "./output.js";
import { releaseTarget, rootReleases, tellOfNoRelease } from "./root-releases.js";
import { withEngine } from "./with-engine.js";

/** Gives the exit status. A release that fails does not keep the others from being printed. */
export function runRender(
  givenDirectory: string,
  givenAddress: string | undefined,
  options: RenderOptions,
): Promise<number> {
  const target = releaseTarget(givenDirectory, givenAddress);
  return withEngine([target.directory], options, async (engine) => {
    const { releases, isIncomplete } = await rootReleases(engine, target);
    if (releases.length === 0) tellOfNoRelease(target);
    let status: number = isIncomplete ? ExitStatus.findings : ExitStatus.clean;
    for (const release of releases) {
      const result = await render(engine, release, options.showSensitive);
      if (result.status === "rendered") {
        print(result.yaml);
        continue;
      }
      printError(`${fileAndLine(result.at, displayPath)}: ${release.address}: ${result.message}`);
      status = ExitStatus.findings;
    }
    return status;
  });
}
