import { NetworkError, type HttpRequest, type HttpResponse, type Network } from "../../host/network.js";
import { ChartError } from "../lookup.js";
import type { Access } from "./access.js";
import { isHttp, resolveUrl, withoutLogin } from "./url.js";

const MAX_REDIRECTS = 10;
const MAX_PARALLEL_DOWNLOADS = 16;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

export interface Download {
  readonly url: URL;
  /** Names it in progress and errors, such as "the index". Messages add only the host: a URL can hold a token. */
  readonly subject: string;
  readonly isSensitive?: boolean | undefined;
  readonly access: Access;
  readonly maxBytes: number;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Reply extends HttpResponse {
  /** Where the redirects ended. */
  readonly url: URL;
}

/** Follows redirects and gives any final status. Rejects with a `ChartError`. */
export type Fetch = (download: Download) => Promise<Reply>;

/** What stands in for `Downloader.fetch` when the network may not be used. */
export const refuseToFetch: Fetch = (download) =>
  Promise.reject(
    failure(download, "offline", "the network is not used offline or in an untrusted workspace"),
  );

export class Downloader {
  private readonly running = new Set<Download>();
  private readonly waiting: (() => void)[] = [];
  private readonly requests = new Set<AbortController>();
  private isStopped = false;

  constructor(
    private readonly network: Network,
    private readonly onProgress: (downloads: readonly string[]) => void,
  ) {}

  readonly fetch: Fetch = async (download) => {
    while (this.running.size >= MAX_PARALLEL_DOWNLOADS)
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.running.add(download);
    this.reportProgress();
    try {
      return await this.followRedirects(download);
    } catch (error) {
      throw error instanceof NetworkError ? explainNetworkError(download, error) : error;
    } finally {
      this.running.delete(download);
      this.waiting.shift()?.();
      this.reportProgress();
    }
  };

  stop(): void {
    this.isStopped = true;
    for (const request of this.requests) request.abort();
  }

  private reportProgress(): void {
    this.onProgress(
      [...this.running].map(({ subject, url, isSensitive }) =>
        isSensitive ? "chart data" : `${subject} from ${url.host}`,
      ),
    );
  }

  private async followRedirects(download: Download): Promise<Reply> {
    const { access, maxBytes } = download;
    let url: URL | undefined = download.url;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      if (!url || !isHttp(url)) throw failure(download, "bad-reply", "it is not at an HTTP address");
      const isOwn = url.origin === access.origin;
      const authorization = isOwn ? access.authorization : undefined;
      const response = await this.send({
        url: withoutLogin(url),
        headers: { ...download.headers, ...(authorization && { authorization }) },
        maxBytes,
        tls: isOwn ? access.tls : { ca: access.tls.ca },
      });
      const location = response.headers["location"];
      if (!REDIRECT_STATUSES.includes(response.status) || !location) return { ...response, url };
      url = resolveUrl(location, url);
    }
    throw failure(download, "bad-reply", `it redirects more than ${MAX_REDIRECTS} times`);
  }

  private async send(request: HttpRequest): Promise<HttpResponse> {
    if (this.isStopped) throw new NetworkError("cancelled", "the request was cancelled");
    const controller = new AbortController();
    this.requests.add(controller);
    try {
      return await this.network.get({ ...request, signal: controller.signal });
    } finally {
      this.requests.delete(controller);
    }
  }
}

/** The body of a successful reply. */
export function bodyOf({ status, body }: Reply, download: Pick<Download, "subject" | "url">): Uint8Array {
  if (status === 200) return body;
  if (status === 401 || status === 403) {
    throw failure(download, "unauthorized", `the server wants credentials that it accepts (HTTP ${status})`);
  }
  if (status === 404 || status === 410)
    throw failure(download, "not-found", `it is not there (HTTP ${status})`);
  if (status === 429) throw failure(download, "rate-limited", "the server is limiting requests (HTTP 429)");
  throw failure(download, "bad-reply", `the server answered HTTP ${status}`);
}

export function failure(
  { subject, url }: Pick<Download, "subject" | "url">,
  cause: ChartError["cause"],
  reason: string,
): ChartError {
  return new ChartError(cause, `Could not get ${subject} from ${url.host}: ${reason}.`);
}

/** Whether an older copy may stand in. What the server says is gone is not brought back. */
export function allowsFallback(error: unknown): boolean {
  return error instanceof ChartError && error.cause !== "not-found";
}

function explainNetworkError(download: Download, { fault, message }: NetworkError): ChartError {
  if (fault === "tls")
    return failure(download, "tls", `no trusted TLS connection could be made (${message})`);
  if (fault === "truncated") return failure(download, "bad-reply", message);
  return failure(download, fault === "cancelled" ? "unreachable" : fault, message);
}
