import type { FileSystem } from "../../host/host.js";
import type { TlsOptions } from "../../host/network.js";
import { decodeText } from "../format/bytes.js";
import { readIfPresent } from "../format/folder.js";
import type { HelmRepository, Login } from "../helm-home.js";
import type { ChartCredentials } from "../request.js";

/** How to get into one origin. No other origin gets anything of it but the certificate authority. */
export interface Access {
  readonly origin: string;
  readonly authorization: string | undefined;
  readonly tls: TlsOptions;
}

/** Takes each setting from the release, else from the URL, else from what `helm repo add` stored. */
export function accessTo(
  url: URL,
  given: ChartCredentials,
  stored: HelmRepository | undefined,
  files: FileSystem,
): Access {
  const inUrl = url.username
    ? { username: percentDecode(url.username), password: percentDecode(url.password) }
    : undefined;
  const login = loginOf(given) ?? inUrl ?? (stored && loginOf(stored));
  // A file may be written only during apply. Without it, the server's answer tells whether it was needed.
  const readPem = (file: string | undefined) => {
    const bytes = file ? readIfPresent(files, file) : undefined;
    return bytes && decodeText(bytes);
  };
  return {
    origin: url.origin,
    authorization: login && basicAuthorization(login),
    tls: {
      ca: readPem(given.caFile || stored?.caFile),
      cert: readPem(given.certFile || stored?.certFile),
      key: readPem(given.keyFile || stored?.keyFile),
      skipVerify: stored?.skipVerify,
    },
  };
}

/** Helm sends a login only when it has both halves. */
export function loginOf({ username, password }: ChartCredentials): Login | undefined {
  return username && password ? { username, password } : undefined;
}

export function basicAuthorization({ username, password }: Login): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
}

function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
