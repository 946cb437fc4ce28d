import { type HelmModule, releasesIn } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { SourceFile } from "../../text/source.js";
import { annotationHover } from "./annotation.js";
import { argumentHover, providerHover } from "./argument.js";
import { chartHover, chartKeyHover } from "./chart.js";
import type { Cursor, Hover } from "./cursor.js";
import { entryHover } from "./entry.js";

/** Each gives one section, from the releases that can have to do with the file. */
const SECTIONS: readonly ((releases: readonly Release[], cursor: Cursor) => Hover | undefined)[] = [
  chartKeyHover,
  entryHover,
  chartHover,
  annotationHover,
  argumentHover,
  providerHover,
];

export function hover(modules: readonly HelmModule[], file: SourceFile, offset: number): Hover | undefined {
  const releases = releasesIn(modules);
  const sections = SECTIONS.flatMap((section) => section(releases, { file, offset }) ?? []);
  return (
    sections[0] && {
      at: sections[0].at,
      markdown: sections.map(({ markdown }) => markdown).join("\n\n---\n\n"),
    }
  );
}
