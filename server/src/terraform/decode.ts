export type Decoded =
  { readonly text: string; readonly hasByteOrderMark: boolean } | { readonly cause: string };

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Terraform reads nothing but UTF-8. */
export function decodeSource(bytes: Uint8Array): Decoded {
  const wide = wideEncodingOf(bytes);
  if (wide) return { cause: `it is encoded as ${wide}, not UTF-8` };
  try {
    const text = strictUtf8.decode(bytes);
    const hasByteOrderMark = text.startsWith("\uFEFF");
    return { text: hasByteOrderMark ? text.slice(1) : text, hasByteOrderMark };
  } catch {
    return { cause: `it is not valid UTF-8 (line ${firstInvalidLine(bytes)})` };
  }
}

function wideEncodingOf(bytes: Uint8Array): string | undefined {
  if (!bytes.subarray(0, 4).some((byte) => byte === 0 || byte >= 0xfe)) return undefined;
  const start = Array.from(bytes.subarray(0, 4), (byte) => byte.toString(16).padStart(2, "0")).join(" ");
  if (/^(ff fe 00 00|00 00 fe ff)/.test(start)) return "UTF-32";
  // Without a byte order mark, every other byte of ASCII text is zero.
  return /^(ff fe|fe ff|(?!00).. 00 (?!00).. 00|00 (?!00).. 00 (?!00)..)/.test(start) ? "UTF-16" : undefined;
}

function firstInvalidLine(bytes: Uint8Array): number {
  const rewritten = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
  let line = 1;
  for (let at = 0; at < bytes.length && bytes[at] === rewritten[at]; at++) if (bytes[at] === 0x0a) line++;
  return line;
}
