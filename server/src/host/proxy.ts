import { BlockList, isIP } from "node:net";

type Environment = Readonly<Record<string, string | undefined>>;

/** The proxy that Helm would use for a URL, by the rules of Go's `httpproxy` package. */
export function findProxy(url: URL, env: Environment): string | undefined {
  const proxy = readVariable(env, url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (!proxy || isLoopback(url.hostname)) return undefined;
  const exemptions = (readVariable(env, "NO_PROXY") ?? "").toLowerCase().split(/[\s,]+/);
  if (exemptions.some((exemption) => exemption !== "" && isExempt(url, exemption))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

export function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d{1,3}){3}$/.test(hostname);
}

function readVariable(env: Environment, name: string): string | undefined {
  return env[name] || env[name.toLowerCase()] || undefined;
}

function isExempt(url: URL, exemption: string): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (exemption === "*" || exemption === host) return true;
  if (exemption.includes("/")) return isInSubnet(host, exemption);

  const [, name = "", port] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(exemption) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function isInSubnet(host: string, subnet: string): boolean {
  const [network = "", bits = ""] = subnet.split("/");
  const version = isIP(host);
  if (version === 0 || isIP(network) !== version) return false;
  if (!/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}
