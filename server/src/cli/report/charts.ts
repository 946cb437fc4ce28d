import type { ChartCoverage } from "../../features/chart-status.js";
import { counted } from "../../text/phrases.js";
import { displayPath, printable } from "../output.js";

/** One line in all, and one for each cause, in the words of its first release. */
export function chartLines({ releases, checked, unchecked }: ChartCoverage): string[] {
  if (releases === 0) return [];
  const reasons = unchecked.map((group) => {
    const [first, ...others] = new Set(group.releases.map(({ message }) => message));
    const alike = others.length > 0 ? ` (And ${others.length} more like it.)` : "";
    return `  ${group.releases.length} not checked: ${printable(first ?? "")}${alike}`;
  });
  const share = checked === releases ? "" : `${checked} of `;
  const whose = releases === 1 ? "its chart" : "their charts";
  return [`Checked ${share}${counted(releases, "release")} against ${whose}.`, ...reasons];
}

export function chartsJson({ releases, checked, unchecked }: ChartCoverage) {
  return {
    releases,
    checked,
    unchecked: unchecked.flatMap(({ cause, releases: group }) =>
      group.map(({ release: { address, header }, message }) => ({
        address,
        file: displayPath(header.file.path),
        cause,
        message,
      })),
    ),
  };
}
