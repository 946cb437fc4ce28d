/** The form in which two repository URLs are compared: no login, no trailing slash, the host in lower case. */
export function normalizeRepositoryUrl(url: string): string {
  return url
    .trim()
    .replace(/^([^:/]+:\/\/)(?:[^/]*@)?([^/]*)/, (_, scheme: string, host: string) =>
      (scheme + host).toLowerCase(),
    )
    .replace(/\/+$/, "");
}

/** The API host in a registry URL or an OCI reference. Docker Hub goes by several names. */
export function registryHostOf(text: string): string {
  const host = text
    .replace(/^\w+:\/\//, "")
    .replace(/\/.*/, "")
    .toLowerCase();
  return /^(index\.)?docker\.io$/.test(host) ? "registry-1.docker.io" : host;
}

/** Resolves as Helm does: the repository counts as a folder, and a relative URL keeps its query. */
export function resolveInRepository(repository: URL, reference: string): URL | undefined {
  if (URL.canParse(reference)) return new URL(reference);
  const base = new URL(repository);
  base.pathname = base.pathname.replace(/\/*$/, "/");
  const resolved = resolveUrl(reference, base);
  if (resolved?.origin === base.origin) resolved.search = base.search;
  return resolved;
}

export function resolveUrl(reference: string, base: URL): URL | undefined {
  return URL.canParse(reference, base.href) ? new URL(reference, base) : undefined;
}

export function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}

export function withoutLogin(url: URL): string {
  return url.origin + url.pathname + url.search;
}
