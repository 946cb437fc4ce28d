import { isLoopback } from "../../host/proxy.js";
import { asFields } from "../../text/json.js";
import type { CatalogContext } from "../catalog.js";
import { parseJson } from "../format/bytes.js";
import { asText } from "../format/plain-yaml.js";
import { ChartError } from "../lookup.js";
import { type Access, accessTo, basicAuthorization, loginOf } from "./access.js";
import { bodyOf, type Download, failure, type Reply } from "./http.js";
import { registryHostOf, resolveUrl } from "./url.js";

const MAX_TOKEN_BYTES = 2 ** 20;

/** The requests of one load to one repository of an OCI registry. Tokens live only as long as it does. */
export class RegistrySession {
  /** The Basic header for this registry, if there is a login. It is sent only when asked for. */
  readonly login: string | undefined;
  private readonly name: string;
  private readonly tls: Access["tls"];
  private base: URL;
  private authorization: string | undefined;

  constructor(
    reference: string,
    private readonly context: CatalogContext,
  ) {
    const { credentials, helm, host } = context;
    const registryHost = registryHostOf(reference);
    this.name = reference.slice(reference.indexOf("/") + 1);
    const scheme = isLoopback(new URL(`https://${registryHost}`).hostname) ? "http" : "https";
    this.base = new URL(`${scheme}://${registryHost}/v2/${this.name}/`);
    this.tls = accessTo(this.base, credentials, undefined, host.files).tls;
    const login =
      loginOf(credentials) ??
      credentials.registries?.find((entry) => registryHostOf(entry.url) === registryHost && loginOf(entry)) ??
      helm.registryLogin(registryHost);
    this.login = login && basicAuthorization(login);
  }

  urlOf(path: string): URL {
    return new URL(path, this.base);
  }

  /** `path` is relative to the repository, such as "tags/list". Answers a challenge, once. */
  async get(path: string, request: Omit<Download, "url" | "access">): Promise<Reply> {
    const send = () => {
      const access = { origin: this.base.origin, authorization: this.authorization, tls: this.tls };
      return this.context.fetch({ ...request, url: this.urlOf(path), access });
    };
    const reply = await this.findScheme(send);
    // A challenge from a host that a redirect led to is not the registry's.
    if (reply.status !== 401 || reply.url.origin !== this.base.origin) return reply;
    this.authorization = await this.answer(reply.headers["www-authenticate"] ?? "", request.subject);
    return this.authorization ? send() : reply;
  }

  /** A registry on loopback may speak plain HTTP. One that wants TLS hangs up or answers 400. */
  private async findScheme(send: () => Promise<Reply>): Promise<Reply> {
    if (this.base.protocol === "https:") return send();
    try {
      const reply = await send();
      if (reply.status !== 400 || !/https/i.test(Buffer.from(reply.body).toString())) return reply;
    } catch (error) {
      if (!(error instanceof ChartError && error.cause === "bad-reply")) throw error;
    }
    this.base = new URL(this.base.href.replace("http:", "https:"));
    return send();
  }

  private async answer(challenge: string, subject: string): Promise<string | undefined> {
    if (!/(^|,)\s*bearer\s/i.test(challenge)) return /^\s*basic/i.test(challenge) ? this.login : undefined;
    const bearer = challenge.slice(challenge.search(/bearer\s/i));
    const parameter = (name: string) => {
      const [, quoted, bare] = new RegExp(`[\\s,]${name}=(?:"([^"]*)"|([^\\s,]*))`, "i").exec(bearer) ?? [];
      return quoted ?? bare;
    };
    const [realm, service] = [parameter("realm"), parameter("service")];
    const url = realm ? resolveUrl(realm, this.base) : undefined;
    if (!url) throw failure({ subject, url: this.base }, "bad-reply", "the registry names no token service");
    if (service) url.searchParams.set("service", service);
    url.searchParams.set("scope", parameter("scope") || `repository:${this.name}:pull`);

    const origin = mayGetLogin(url, this.base) ? url.origin : this.base.origin;
    const access = { origin, authorization: this.login, tls: this.tls };
    const download = { url, subject: `a token for ${subject}`, access, maxBytes: MAX_TOKEN_BYTES };
    const fields = asFields(parseJson(bodyOf(await this.context.fetch(download), download)));
    const token = asText(fields["token"]) ?? asText(fields["access_token"]);
    if (!token) throw failure(download, "bad-reply", "the reply holds none");
    return `Bearer ${token}`;
  }
}

/** Docker Hub and GitLab keep the token service on a sister host. A host of another domain gets no login. */
function mayGetLogin(realm: URL, registry: URL): boolean {
  if (realm.protocol !== "https:" && registry.protocol === "https:") return false;
  const domainOf = ({ hostname }: URL) => /[^.]+\.[a-z]+$/.exec(hostname)?.[0] ?? hostname;
  return domainOf(realm) === domainOf(registry);
}
