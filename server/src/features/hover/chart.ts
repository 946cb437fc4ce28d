import { readsOf } from "../../charts/analysis/reads.js";
import type { Release } from "../../helm/release.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import { plainLines, plainText } from "../../text/markdown.js";
import { chartKeysAt } from "../completion/chart-keys-at.js";
import { keyFacts } from "../completion/key-facts.js";
import { type Cursor, isOn } from "../cursor.js";
import type { Section } from "./section.js";

/** On a key of the values: what the chart says of it. */
export function chartKeyHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  for (const { chart, path, range } of chartKeysAt(releases, cursor)) {
    const { isDeclared, markdown } = keyFacts(chart, path);
    const name = path.at(-1);
    if (
      isDeclared ||
      readsOf(chart)
        .keysAt(path.slice(0, -1))
        .some((key) => key === name)
    )
      return { at: cursor.file.span(range), markdown };
  }
  return undefined;
}

/** On the value of `chart` or `version`: the chart that the release is checked against. */
export function chartHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  for (const { resource, chart } of releases) {
    const at = ["chart", "version"]
      .map((name) => resource.argument(name)?.site)
      .find((site) => isOn(cursor, site));
    // All that there is to say of a chart tells which one it is.
    const isSecret = isSensitiveArgument(resource, "chart") || isSensitiveArgument(resource, "version");
    const lookup = at && !isSecret ? chart.load() : undefined;
    if (!at || lookup?.status !== "ready") continue;
    const { name, version, appVersion, description } = lookup.value.metadata;
    const title = `**${plainText(name)}** ${plainText(version)}${appVersion ? `, app ${plainText(appVersion)}` : ""}`;
    return { at, markdown: [title, description && plainLines(description)].filter(Boolean).join("\n\n") };
  }
  return undefined;
}
