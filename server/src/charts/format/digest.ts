import { createHash, webcrypto } from "node:crypto";

/** SHA-256 in hex. Runs off the main thread, since an index can be tens of megabytes. */
export async function digestOf(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await webcrypto.subtle.digest("SHA-256", bytes)).toString("hex");
}

export function digestOfText(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The hex of a SHA-256 digest, written with or without "sha256:". Undefined for anything else. */
export function parseDigest(text: string | undefined): string | undefined {
  return /^(?:sha256:)?([0-9a-f]{64})$/.exec(text?.toLowerCase() ?? "")?.[1];
}
