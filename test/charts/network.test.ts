import net from "node:net";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createNodeNetwork } from "../../server/src/host/node-network.js";
import { findProxy } from "../../server/src/host/proxy.js";
import { folderWith } from "../support/folder.js";
import { repositoryOf } from "./support/archives.js";
import { createCertificate } from "./support/certificate.js";
import { BASIC, serve, urlsSeenBy } from "./support/server.js";
import { openStore } from "./support/store.js";

const [SERVER, CLIENT] = [createCertificate("server"), createCertificate("client")];

function writePems() {
  const folder = folderWith({ ca: SERVER.cert, cert: CLIENT.cert, key: CLIENT.key });
  return {
    caFile: path.join(folder, "ca"),
    certFile: path.join(folder, "cert"),
    keyFile: path.join(folder, "key"),
  };
}

test("trusts a private authority only when told to", async () => {
  const repository = (await serve(repositoryOf("1.0.0"), SERVER)).url;
  const { caFile } = writePems();
  expect(await openStore().lookUpChart({ repository })).toMatchObject({ cause: "tls" });
  expect(await openStore().versionOf({ repository, credentials: { caFile } })).toBe("1.0.0");
  expect(await openStore(undefined, { SSL_CERT_FILE: caFile }).versionOf({ repository })).toBe("1.0.0");
});

test("presents a client certificate", async () => {
  const repository = (await serve(repositoryOf("1.0.0"), { ...SERVER, requestCert: true, ca: CLIENT.cert }))
    .url;
  const credentials = writePems();
  expect(await openStore().versionOf({ repository, credentials })).toBe("1.0.0");
  const without = await openStore().lookUpChart({ repository, credentials: { caFile: credentials.caFile } });
  expect(without.status).toBe("unavailable");
});

test("a registry on loopback may speak TLS too", async () => {
  const { host } = await serve({ "/v2/app/tags/list": '{"tags": ["1.0.0"]}' }, SERVER);
  const versions = await openStore().versions({ repository: `oci://${host}`, credentials: writePems() });
  expect(versions.newestStable).toBe("1.0.0");
});

// Loopback never goes through a proxy, so these use a reserved name, which only the test's proxy is asked for.
test("sends plain HTTP through the proxy, with the proxy's login", async () => {
  const repository = "http://charts.invalid";
  const proxy = await serve({ [`${repository}/index.yaml`]: String(repositoryOf("1.0.0")["/index.yaml"]) });
  const { versions } = openStore(undefined, { http_proxy: `http://deploy:s3cret%2Fpass@${proxy.host}` });
  expect((await versions({ repository })).newestStable).toBe("1.0.0");
  expect(proxy.requests.map(({ headers }) => headers["proxy-authorization"])).toEqual([BASIC]);
});

test("tunnels HTTPS through the proxy, and still checks the certificate", async () => {
  const [origin, proxy] = [await serve(repositoryOf("1.0.0"), SERVER), await serve()];
  const tunnels: unknown[] = [];
  proxy.node.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const upstream = net.connect(Number(new URL(origin.url).port), "127.0.0.1");
    socket
      .on("error", () => upstream.destroy())
      .pipe(upstream)
      .on("error", () => socket.destroy())
      .pipe(socket);
  });
  const repository = "https://charts.invalid";
  const env = { HTTPS_PROXY: proxy.host };
  expect(await openStore(undefined, env).lookUpVersions({ repository })).toMatchObject({ cause: "tls" });
  const lenient = `repositories: [{ name: a, url: "${repository}", insecure_skip_tls_verify: true }]`;
  const { versions } = openStore(folderWith({ ".config/helm/repositories.yaml": lenient }), env);
  expect((await versions({ repository })).newestStable).toBe("1.0.0");
  expect(tunnels).toEqual(["charts.invalid:443", "charts.invalid:443"]);
  expect(urlsSeenBy(origin)).toEqual(["/index.yaml"]);
});

test("hangs up on a proxy that never opens the tunnel", async () => {
  const proxy = await serve();
  const { lookUpVersions } = openStore(undefined, { HTTPS_PROXY: proxy.host, TFHELM_HTTP_TIMEOUT: "1" });
  const hungUp = new Promise((resolve) => {
    proxy.node.on("connect", (_, socket) => socket.resume().on("end", resolve).on("error", resolve));
  });
  expect(await lookUpVersions({ repository: "https://charts.invalid" })).toMatchObject({ cause: "timeout" });
  await hungUp;
});

test.each([
  ["example.com", "https://a.example.com", "https://badexample.com"],
  [".example.com", "https://a.example.com", "https://example.com"],
  ["x.test, *.Example.com", "https://a.example.com", "https://example.org"],
  ["example.com:8443", "https://example.com:8443", "https://example.com"],
  ["192.0.2.0/25", "https://192.0.2.7", "https://192.0.2.200"],
  ["2001:db8::1", "https://[2001:db8::1]", "https://[2001:db8::2]"],
  ["", "https://localhost:5000", "https://example.com"],
])("NO_PROXY=%s exempts %s but not %s", (NO_PROXY, exempt, proxied) => {
  const proxies = [exempt, proxied].map((url) =>
    findProxy(new URL(url), { NO_PROXY, HTTPS_PROXY: "proxy:3128" }),
  );
  expect(proxies).toEqual([undefined, "http://proxy:3128"]);
});

test("limits a reply's size, also after gzip is undone", async () => {
  const { url } = await serve({
    "/plain": "x".repeat(2000),
    "/gzip": (_, response) => response.setHeader("content-encoding", "gzip").end(gzipSync("x".repeat(2000))),
  });
  const get = (name: string, maxBytes: number) =>
    createNodeNetwork({}).get({ url: `${url}/${name}`, headers: { "accept-encoding": "gzip" }, maxBytes });
  for (const name of ["plain", "gzip"]) {
    expect((await get(name, 2000)).body).toHaveLength(2000);
    await expect(get(name, 1999)).rejects.toMatchObject({ fault: "too-large" });
  }
});
