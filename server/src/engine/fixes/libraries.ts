import { isInside, relativePath } from "../../host/paths.js";
import type { Engine } from "../engine.js";
import { type Finding, type Fix, placeOf } from "../finding.js";

const SAMPLE_FOLDER = /(^|\/)(examples?|samples?|tests?|fixtures)(\/|$)/;

/**
 * A module that an example or a test calls has its real callers elsewhere. A fix to its text is safe for them only
 * if the module has the finding on its own, whatever the example passes.
 */
export function withFixesSafeForUnseenCallers(engine: Engine, findings: readonly Finding[]): Finding[] {
  const ownPlaces = new Map<string, ReadonlySet<string>>();
  const holdsAlone = (finding: Finding, module: string): boolean => {
    const places = ownPlaces.get(module) ?? new Set(engine.inspectAsRoot(module).findings.map(placeOf));
    ownPlaces.set(module, places);
    return places.has(placeOf(finding));
  };

  return findings.map((finding) => {
    const { module, instances } = finding;
    if (module === undefined) return finding;
    const samples = instances
      .map(({ root }) => root)
      .filter((root) => SAMPLE_FOLDER.test(relativePath(module, root)));
    const isDoubtful = ({ safe, edits }: Fix): boolean =>
      safe && edits.some(({ file }) => !samples.some((sample) => isInside(file.path, sample)));
    if (samples.length === 0 || !finding.fixes.some(isDoubtful) || holdsAlone(finding, module))
      return finding;
    return {
      ...finding,
      fixes: finding.fixes.map((fix) => (isDoubtful(fix) ? { ...fix, safe: false } : fix)),
    };
  });
}
