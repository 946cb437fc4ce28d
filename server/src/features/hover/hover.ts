import { type HelmModule, releasesIn } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { SourceFile } from "../../text/source.js";
import type { Cursor } from "../cursor.js";
import { annotationHover } from "./annotation.js";
import { argumentHover, providerHover } from "./argument.js";
import { chartHover, chartKeyHover } from "./chart.js";
import { entryHover } from "./entry.js";
import type { Section } from "./section.js";

/** Each gives one section, from the releases that can have to do with the file. */
const SECTIONS: readonly ((releases: readonly Release[], cursor: Cursor) => Section | undefined)[] = [
  chartKeyHover,
  entryHover,
  chartHover,
  annotationHover,
  argumentHover,
  providerHover,
];

export function hover(modules: readonly HelmModule[], file: SourceFile, offset: number): Section | undefined {
  const releases = releasesIn(modules);
  const sections = SECTIONS.flatMap((section) => section(releases, { file, offset }) ?? []);
  return (
    sections[0] && {
      at: sections[0].at,
      markdown: sections.map(({ markdown }) => markdown).join("\n\n---\n\n"),
    }
  );
}
