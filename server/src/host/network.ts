export interface Network {
  /**
   * One GET. Redirects are returned and not followed, so the caller decides who gets its credentials.
   * Rejects only with a `NetworkError`.
   */
  get(request: HttpRequest): Promise<HttpResponse>;
}

export interface HttpRequest {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** The limit on the body, after any content encoding is undone. */
  readonly maxBytes: number;
  readonly tls?: TlsOptions | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** PEM text. */
export interface TlsOptions {
  /** Trusted besides the usual roots. */
  readonly ca?: string | undefined;
  readonly cert?: string | undefined;
  readonly key?: string | undefined;
  readonly skipVerify?: boolean | undefined;
}

export interface HttpResponse {
  readonly status: number;
  /** Names are in lower case; repeated headers are joined with commas. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: Uint8Array;
}

export type NetworkFault = "unreachable" | "timeout" | "tls" | "truncated" | "too-large" | "cancelled";

export class NetworkError extends Error {
  /** `message` is a short phrase that holds no URL, and so no credentials. */
  constructor(
    readonly fault: NetworkFault,
    message: string,
  ) {
    super(message);
  }
}
