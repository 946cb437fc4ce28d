import { render } from "../features/render/render.js";
import { releasesUnder, selectReleases } from "../features/values/releases.js";
import type { RenderOptions } from "./commands/render.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printError } from "./output.js";
import { releaseTarget } from "./release-target.js";
import { withEngine } from "./with-engine.js";

/** Gives the exit status. A release that fails does not keep the others from being printed. */
export function runRender(
  givenDirectory: string,
  givenAddress: string | undefined,
  options: RenderOptions,
): Promise<number> {
  const { directory, address } = releaseTarget(givenDirectory, givenAddress);
  return withEngine([directory], options, async (engine) => {
    const releases = selectReleases(releasesUnder(engine, directory), address);
    if (releases.length === 0)
      printError(`There is no helm_release in ${displayPath(directory)} or its local modules.`);
    let status: number = ExitStatus.clean;
    for (const release of releases) {
      const result = await render(engine, release, options.showSensitive);
      if (result.status === "rendered") {
        print(result.yaml);
        continue;
      }
      const { file, start } = result.at;
      printError(
        `${displayPath(file.path)}:${file.positionAt(start).line + 1}: ${release.address}: ${result.message}`,
      );
      status = ExitStatus.findings;
    }
    return status;
  });
}
