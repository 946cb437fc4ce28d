export type Lookup<Value> =
  | { readonly status: "ready"; readonly value: Value }
  | { readonly status: "pending" }
  | {
      readonly status: "unavailable";
      readonly cause: UnavailableCause;
      /** One sentence, without credentials. */
      readonly message: string;
    };

export type UnavailableCause =
  /** The network may not be used, and nothing is cached. */
  | "offline"
  | "unreachable"
  | "timeout"
  | "tls"
  /** HTTP 401 or 403. */
  | "unauthorized"
  /** HTTP 404, or a local path that does not exist. */
  | "not-found"
  | "rate-limited"
  /** Any other HTTP failure, or a reply that breaks the protocol. */
  | "bad-reply"
  | "too-large"
  | "digest-mismatch"
  | "broken-index"
  | "broken-archive"
  /** A folder or an archive without a `Chart.yaml`. */
  | "not-a-chart"
  /** A chart whose files Helm would not load. */
  | "broken-chart"
  /** The list at hand lacks the chart or the version. It may be partial: see `ChartVersions.complete`. */
  | "not-listed"
  /** Helm's `repositories.yaml` lacks the alias on this machine. */
  | "unknown-alias"
  /** A protocol that needs a Helm plugin, or a version list of a source that has none. */
  | "unsupported"
  | "malformed"
  /** A file or folder on this machine cannot be read. */
  | "unreadable"
  /** A fault of tfhelm's own. */
  | "internal";

/** How loaders fail. The store turns it into an unavailable `Lookup`. */
export class ChartError extends Error {
  constructor(
    override readonly cause: UnavailableCause,
    message: string,
  ) {
    super(message);
  }
}
