import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type Route = string | Uint8Array | http.RequestListener;

export interface TestServer {
  readonly url: string;
  readonly host: string;
  /** By path, without the query. Anything else is a 404. Tests may change them at any time. */
  readonly routes: Record<string, Route>;
  readonly requests: { readonly url: string; readonly headers: http.IncomingHttpHeaders }[];
  readonly node: http.Server;
}

/** A loopback server that lasts as long as the running test. */
export async function serve(
  routes: Record<string, Route> = {},
  tls?: https.ServerOptions,
): Promise<TestServer> {
  const requests: TestServer["requests"] = [];
  const listener: http.RequestListener = (request, response) => {
    requests.push({ url: request.url ?? "", headers: request.headers });
    const route = routes[request.url?.split("?")[0] ?? ""] ?? status(404);
    if (typeof route === "function") route(request, response);
    else response.end(route);
  };
  const node = tls ? https.createServer(tls, listener) : http.createServer(listener);
  await new Promise<void>((resolve) => node.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    node.closeAllConnections();
    node.close();
  });
  const host = `127.0.0.1:${(node.address() as AddressInfo).port}`;
  return { url: `${tls ? "https" : "http"}://${host}`, host, routes, requests, node };
}

export function status(
  code: number,
  headers: http.OutgoingHttpHeaders = {},
  body = "",
): http.RequestListener {
  return (_, response) => void response.writeHead(code, headers).end(body);
}

/** Serves the body only to a request with this Authorization header. */
export function guarded(
  authorization: string,
  body: string | Uint8Array,
  challenge = "Basic",
): http.RequestListener {
  return (request, response) => {
    if (request.headers.authorization === authorization) response.end(body);
    else response.writeHead(401, { "www-authenticate": challenge }).end();
  };
}

export const LOGIN = { username: "deploy", password: "s3cret/pass" };
export const BASIC = `Basic ${btoa("deploy:s3cret/pass")}`;

export const authorizationsSeenBy = (server: TestServer) =>
  server.requests.map(({ headers }) => headers.authorization);
export const urlsSeenBy = (server: TestServer) => server.requests.map(({ url }) => url);
