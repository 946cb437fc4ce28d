import { syntaxOf } from "../hcl/edit/syntax.js";
import { SourceFile } from "../text/source.js";
import { isHcl } from "./modules/file-names.js";

export type Decoded =
  { readonly text: string; readonly hasByteOrderMark: boolean } | { readonly cause: string };

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Terraform accepts such a file, but an edit would destroy the bytes. */
const INVALID_COMMENT = "a comment in it is not valid UTF-8";
const ENCRYPTED = "it is encrypted";
const NOT_FETCHED = "it is a Git LFS pointer";

/** Whether a file that cannot be read here is likely to be fine where Terraform runs. */
export function mayBeSoundElsewhere(cause: string): boolean {
  return [INVALID_COMMENT, ENCRYPTED, NOT_FETCHED].some((known) => cause.startsWith(known));
}

/** Terraform reads nothing but UTF-8. */
export function decodeSource(bytes: Uint8Array, file: string): Decoded {
  const standIn = standInKindOf(bytes, file);
  if (standIn) return { cause: standIn };
  const wide = wideEncodingOf(bytes);
  if (wide) return { cause: `it is encoded as ${wide}, not UTF-8` };
  try {
    const text = strictUtf8.decode(bytes);
    const hasByteOrderMark = text.startsWith("\uFEFF");
    return { text: hasByteOrderMark ? text.slice(1) : text, hasByteOrderMark };
  } catch {
    const cause = isInvalidOnlyInComments(bytes, file) ? INVALID_COMMENT : "it is not valid UTF-8";
    return { cause: `${cause} (line ${firstInvalidLine(bytes)})` };
  }
}

const HEAD_LENGTH = 48;

/** What git-crypt, transcrypt, Ansible, SOPS and Git LFS keep in a checkout in place of the text. */
function standInKindOf(bytes: Uint8Array, file: string): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_LENGTH));
  if (head.startsWith("version https://git-lfs.github.com/spec/")) return NOT_FETCHED;
  if (["\0GITCRYPT\0", "U2FsdGVkX1", "$ANSIBLE_VAULT;"].some((mark) => head.startsWith(mark)))
    return ENCRYPTED;
  return file.endsWith(".tfvars") && /^\{\s*"data": "ENC\[/.test(head) ? ENCRYPTED : undefined;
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

function isInvalidOnlyInComments(bytes: Uint8Array, file: string): boolean {
  const source = new SourceFile(file, new TextDecoder().decode(bytes));
  if (!isHcl(source)) return false;
  const { comments } = syntaxOf(source);
  const between = comments.map(({ start }, index) => source.text.slice(comments[index - 1]?.end ?? 0, start));
  return ![...between, source.text.slice(comments.at(-1)?.end ?? 0)].some((code) => code.includes("\uFFFD"));
}
