import type { ChartSource } from "./source.js";

export interface ChartRequest {
  readonly source: ChartSource;
  /** A version or a constraint. */
  readonly version: string | undefined;
  readonly devel: boolean;
  readonly credentials: ChartCredentials;
  readonly policy: ChartPolicy;
  /** Progress must not say what is downloaded, or from where. */
  readonly isSensitive?: boolean;
}

/** What the release and its provider block give. Paths are absolute. */
export interface ChartCredentials {
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly caFile?: string | undefined;
  readonly certFile?: string | undefined;
  readonly keyFile?: string | undefined;
  readonly passCredentials?: boolean | undefined;
  readonly registries?: readonly RegistryLogin[] | undefined;
  readonly repositoryConfigPath?: string | undefined;
  readonly registryConfigPath?: string | undefined;
  readonly repositoryCache?: string | undefined;
}

export interface RegistryLogin {
  /** Such as "oci://registry.example.com". */
  readonly url: string;
  readonly username: string;
  readonly password: string;
}

export interface ChartPolicy {
  /** False when offline or untrusted: then no request is made at all. */
  readonly network: boolean;
  /** From a repository URL to another URL or an absolute folder. */
  readonly mirrors: ReadonlyMap<string, string>;
}

export interface ChartVersions {
  /** Newest first. Empty when the repository lacks the chart. */
  readonly entries: readonly ChartVersion[];
  readonly newestStable?: string | undefined;
  /** The list is fresh and whole, so what it lacks does not exist. */
  readonly complete: boolean;
  readonly origin: "repository" | "mirror" | "cache" | "helm-cache";
  /** The names of the repository's other charts. */
  readonly otherCharts: readonly string[];
}

export interface ChartVersion {
  readonly version: string;
  readonly appVersion?: string | undefined;
  readonly deprecated?: boolean | undefined;
}
