import fs from "node:fs";
import { promisify } from "node:util";
import zlib from "node:zlib";
import type { Dispatcher } from "undici";
import type { Host } from "./host.js";
import {
  NetworkError,
  type HttpRequest,
  type HttpResponse,
  type Network,
  type TlsOptions,
} from "./network.js";
import { findProxy } from "./proxy.js";
import { Watchdog } from "./watchdog.js";

const DEFAULT_STALL_SECONDS = 20;

export function createNodeNetwork(env: Host["env"]): Network {
  const seconds = Number(env["TFHELM_HTTP_TIMEOUT"]);
  const stallMs = 1000 * (seconds > 0 ? Math.min(seconds, 3600) : DEFAULT_STALL_SECONDS);
  const pools = new Map<string, Pool>();

  return {
    async get(request) {
      if (!URL.canParse(request.url)) throw new NetworkError("unreachable", "the address is not a URL");
      const url = new URL(request.url);
      const proxy = findProxy(url, env);
      const key = JSON.stringify([url.origin, request.tls]);
      const pool = pools.get(key) ?? {
        dispatcher: createDispatcher(proxy, request.tls ?? {}, env, stallMs),
        users: 0,
      };
      pools.set(key, pool);
      pool.users++;
      const watchdog = new Watchdog(stallMs, request.signal);
      try {
        const dispatcher = await pool.dispatcher;
        return await Promise.race([watchdog.expiry, exchange(dispatcher, url, request, watchdog)]);
      } catch (error) {
        // A half-made connection would keep the process alive, so a pool that has failed is closed by its last user.
        if (pools.get(key) === pool) pools.delete(key);
        throw describeFailure(error);
      } finally {
        watchdog.stop();
        if (--pool.users === 0 && pools.get(key) !== pool) {
          pool.dispatcher.then((dispatcher) => dispatcher.destroy()).catch(() => undefined);
        }
      }
    },
  };
}

/** The connections to one origin. */
interface Pool {
  readonly dispatcher: Promise<Dispatcher>;
  users: number;
}

async function createDispatcher(
  proxy: string | undefined,
  tls: TlsOptions,
  env: Host["env"],
  stallMs: number,
): Promise<Dispatcher> {
  // Loaded on the first request: most runs make none, and these take long to load.
  const [{ Agent, ProxyAgent }, { rootCertificates }] = await Promise.all([
    import("undici"),
    import("node:tls"),
  ]);
  // Naming any authority replaces Node's own list, so that list is named too.
  const extra = [tls.ca, readOptional(env["SSL_CERT_FILE"]), readOptional(env["NODE_EXTRA_CA_CERTS"])].filter(
    (pem) => pem !== undefined,
  );
  const trust = { timeout: stallMs, ...(extra.length > 0 && { ca: [...rootCertificates, ...extra] }) };
  const connect = {
    ...trust,
    cert: tls.cert,
    key: tls.key,
    ...(tls.skipVerify && { rejectUnauthorized: false }),
  };
  if (!proxy) return new Agent({ connect, autoSelectFamily: true });
  if (!URL.canParse(proxy)) throw new NetworkError("unreachable", "the proxy setting is not a URL");
  return new ProxyAgent({ uri: proxy, proxyTls: trust, requestTls: connect, proxyTunnel: false });
}

function readOptional(file: string | undefined): string | undefined {
  try {
    return file ? fs.readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

async function exchange(
  dispatcher: Dispatcher,
  url: URL,
  request: HttpRequest,
  watchdog: Watchdog,
): Promise<HttpResponse> {
  const response = await dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: "GET",
    headers: { "user-agent": "tfhelm", ...request.headers },
    signal: watchdog.signal,
  });
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.join(", ") : value,
    ]),
  );
  const chunks: Buffer[] = [];
  let size = 0;
  watchdog.feed();
  for await (const chunk of response.body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > request.maxBytes) throw tooLarge(request);
    chunks.push(chunk);
    watchdog.feed();
  }
  const body = Buffer.concat(chunks);
  // Some servers label a .tgz as gzip-encoded, so only an encoding that was asked for is undone.
  const encoded =
    headers["content-encoding"] === "gzip" && request.headers["accept-encoding"] === "gzip" && size > 0;
  return { status: response.statusCode, headers, body: encoded ? await decode(body, request) : body };
}

async function decode(body: Buffer, request: HttpRequest): Promise<Buffer> {
  try {
    return await promisify(zlib.gunzip)(body, { maxOutputLength: request.maxBytes, chunkSize: 1 << 20 });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(request);
    throw new NetworkError("truncated", "the compressed reply is damaged");
  }
}

function tooLarge({ maxBytes }: HttpRequest): NetworkError {
  return new NetworkError("too-large", `the reply is larger than ${Math.ceil(maxBytes / 2 ** 20)} MiB`);
}

function describeFailure(error: unknown): NetworkError {
  if (error instanceof NetworkError) return error;
  const code = codeOf(error);
  if (/TIMEOUT|ETIMEDOUT/.test(code)) return new NetworkError("timeout", "the connection timed out");
  if (/CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_|EPROTO/.test(code)) return new NetworkError("tls", code);
  if (/UND_ERR_SOCKET|LENGTH_MISMATCH|ECONNRESET/.test(code)) {
    return new NetworkError("truncated", "the connection closed early");
  }
  if (/ENOTFOUND|EAI_AGAIN/.test(code))
    return new NetworkError("unreachable", "the host name does not resolve");
  if (code === "ECONNREFUSED") return new NetworkError("unreachable", "the connection was refused");
  if (error instanceof Error && /proxy/i.test(error.message)) {
    return new NetworkError("unreachable", "the proxy refused the request");
  }
  return new NetworkError("unreachable", code || "the request failed");
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : "";
}
