import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import type { Quoting } from "../../terraform/values/text.js";
import type { Range } from "../../text/source.js";
import type { Cursor } from "../cursor.js";
import { documentSite } from "./document-site.js";
import { entrySite } from "./entry-site.js";

/** A key or value of a release's values that the cursor is on, in whichever way it is written. */
export type Site = KeySite | ValueSite;

interface SiteBase {
  /** In the cursor's file. Leaves out quotes. */
  readonly range: Range;
  /** What reads the text: Helm's `set` parser, a YAML parser outside or inside quotes, or nothing more. */
  readonly syntax: "set" | "yaml" | "yaml-quoted" | "plain";
  /** The literal that holds the text. `name` is outside any quotes in HCL. */
  readonly quoting: Quoting;
}

export interface KeySite extends SiteBase {
  readonly role: "key";
  readonly parent: ValuesPath;
  readonly name: string;
  /** The other keys of the map, which must not be written twice. */
  readonly siblings: readonly string[];
  readonly lacksColon?: boolean | undefined;
}

export interface ValueSite extends SiteBase {
  readonly role: "value";
  readonly path: ValuesPath;
}

/** One text can feed several releases. The first site of each. */
export function sitesAt(releases: readonly Release[], cursor: Cursor): { release: Release; site: Site }[] {
  return releases.flatMap((release) => {
    for (const input of [...release.entries, ...release.documents]) {
      const site = input.form === "entry" ? entrySite(input, cursor) : documentSite(input, cursor);
      if (site) return [{ release, site }];
    }
    return [];
  });
}
