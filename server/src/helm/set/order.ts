import { knownString } from "../../terraform/values/inspect.js";
import type { SetLine } from "./line.js";

/** Puts lines of one kind in the order in which the provider applies them. */
export function inProviderOrder(lines: readonly SetLine[]): SetLine[] {
  const ranked = lines.map((line) => {
    const identity = unorderedIdentity(line);
    // The checksums are compared as decimal strings, so a letter sorts after them all.
    return { line, rank: identity === undefined ? "z" : String(crc32(identity)) };
  });
  return ranked.sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank)).map(({ line }) => line);
}

/** What provider 2 tells the blocks of an unordered set apart by. Undefined for a list, or when it is unknown. */
export function unorderedIdentity(line: SetLine): string | undefined {
  if (!isUnordered(line) || hasUnknownOrder(line)) return undefined;
  return `name:${line.entry.name.chars};type:${knownString(line.entry.type) ?? ""};value:${line.value.chars};`;
}

export function hasUnknownOrder(line: SetLine): boolean {
  const { type } = line.entry;
  return isUnordered(line) && (!line.text.isKnown || (!!type && knownString(type) === undefined));
}

function isUnordered({ provider, entry }: SetLine): boolean {
  return provider === 2 && entry.kind !== "set_list";
}

/** `zlib.crc32` needs Node 20.15. */
function crc32(text: string): number {
  let crc = -1;
  for (const byte of Buffer.from(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
