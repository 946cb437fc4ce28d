import type { Release } from "../../helm/release.js";
import { RELEASE_ARGUMENTS } from "../../knowledge/release-arguments.js";
import { nestedType } from "../../terraform/modules/declaration.js";
import { plainText } from "../../text/markdown.js";
import { type Cursor, isOn } from "../cursor.js";
import type { Section } from "./section.js";

/** On the name of an argument or block of a release. */
export function argumentHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  const names = releases.flatMap(({ resource: { declaration } }) => [
    ...declaration
      .attributes()
      .map(({ file, attribute }) => ({ name: attribute.name.text, at: file.span(attribute.name) })),
    ...declaration.allBlocks().map(({ file, block }) => ({
      name: nestedType(block),
      at: file.span({ start: block.start, end: (block.labels[0] ?? block.type).end }),
    })),
  ]);
  const hit = names.find(({ at }) => isOn(cursor, at));
  const argument = hit && RELEASE_ARGUMENTS.get(hit.name);
  if (!hit || !argument) return undefined;
  const paragraphs = [
    `\`${hit.name}\`: ${argument.does}`,
    argument.default && `**Default:** ${argument.default}.`,
    argument.trap && `**Watch out:** ${argument.trap}`,
  ];
  return { at: hit.at, markdown: paragraphs.filter(Boolean).join("\n\n") };
}

/** On a release's header: which provider applies, and why. Callers can differ in that. */
export function providerHover(releases: readonly Release[], cursor: Cursor): Section | undefined {
  const hits = releases.filter(({ header }) => isOn(cursor, header));
  const lines = hits.map(
    ({ provider }) => `Helm provider **${provider.major}** applies: ${plainText(provider.reason)}.`,
  );
  return hits[0] && { at: hits[0].header, markdown: [...new Set(lines)].join("\n\n") };
}
