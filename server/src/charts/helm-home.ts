import path from "node:path";
import type { Host } from "../host/host.js";
import { asFields, asList } from "../text/json.js";
import { decodeText, parseJson } from "./format/bytes.js";
import { readIfPresent } from "./format/folder.js";
import { asFlag, asText, parsePlainYaml } from "./format/plain-yaml.js";
import { normalizeRepositoryUrl, registryHostOf } from "./remote/url.js";
import type { ChartCredentials } from "./request.js";

/** An entry that `helm repo add` made. */
export interface HelmRepository extends ChartCredentials {
  readonly name: string;
  readonly url: string;
  readonly skipVerify: boolean;
}

export interface Login {
  readonly username: string;
  readonly password: string;
}

/** Helm's own files on this machine. They are only read, and one that is missing or broken counts as empty. */
export class HelmHome {
  readonly cacheFolder: string;
  private readonly configFolder: string;
  private repositories: HelmRepository[] | undefined;

  constructor(
    private readonly host: Host,
    private readonly overrides: ChartCredentials,
  ) {
    const { env } = host;
    const defaults = defaultFolders(host);
    this.configFolder =
      env["HELM_CONFIG_HOME"] || path.join(env["XDG_CONFIG_HOME"] || defaults.config, "helm");
    const cacheHome = env["HELM_CACHE_HOME"] || path.join(env["XDG_CACHE_HOME"] || defaults.cache, "helm");
    this.cacheFolder =
      overrides.repositoryCache || env["HELM_REPOSITORY_CACHE"] || path.join(cacheHome, "repository");
  }

  repositoryNamed(name: string): HelmRepository | undefined {
    return this.listRepositories().find((repository) => repository.name === name);
  }

  repositoriesAt(url: string): HelmRepository[] {
    const wanted = normalizeRepositoryUrl(url);
    return this.listRepositories().filter((repository) => normalizeRepositoryUrl(repository.url) === wanted);
  }

  repositoryHolding(url: string): HelmRepository | undefined {
    const inner = normalizeRepositoryUrl(url);
    return this.listRepositories().find((repository) =>
      inner.startsWith(`${normalizeRepositoryUrl(repository.url)}/`),
    );
  }

  /** What `helm registry login` or `docker login` stored in a file. Credential helpers are programs, and are not run. */
  registryLogin(registryHost: string): Login | undefined {
    const { env, homeDirectory, files } = this.host;
    const chosen =
      this.overrides.registryConfigPath || env["HELM_REGISTRY_CONFIG_PATH"] || env["HELM_REGISTRY_CONFIG"];
    const helmFiles = chosen
      ? [chosen]
      : ["registry/config.json", "registry.json"].map((name) => path.join(this.configFolder, name));
    const dockerFile = path.join(env["DOCKER_CONFIG"] || path.join(homeDirectory, ".docker"), "config.json");
    for (const file of [...helmFiles, dockerFile]) {
      const bytes = readIfPresent(files, file);
      for (const [server, entry] of Object.entries(asFields(asFields(bytes && parseJson(bytes))["auths"]))) {
        const login = registryHostOf(server) === registryHost ? readLogin(entry) : undefined;
        if (login) return login;
      }
    }
    return undefined;
  }

  private listRepositories(): HelmRepository[] {
    const { env, files } = this.host;
    const file =
      this.overrides.repositoryConfigPath ||
      env["HELM_REPOSITORY_CONFIG_PATH"] ||
      env["HELM_REPOSITORY_CONFIG"] ||
      path.join(this.configFolder, "repositories.yaml");
    return (this.repositories ??= parseRepositories(readIfPresent(files, file)));
  }
}

function defaultFolders({ env, platform, homeDirectory }: Host): { config: string; cache: string } {
  const inHome = (name: string) => path.join(homeDirectory, name);
  if (platform === "darwin")
    return { config: inHome("Library/Preferences"), cache: inHome("Library/Caches") };
  if (platform !== "win32") return { config: inHome(".config"), cache: inHome(".cache") };
  return {
    config: env["APPDATA"] || inHome("AppData/Roaming"),
    cache: env["TEMP"] || inHome("AppData/Local/Temp"),
  };
}

function parseRepositories(bytes: Uint8Array | undefined): HelmRepository[] {
  try {
    return asList(asFields(bytes && parsePlainYaml(decodeText(bytes)))["repositories"]).flatMap(
      readRepository,
    );
  } catch {
    // Not logged: the parser's message quotes the file, which holds passwords.
    return [];
  }
}

function readRepository(item: unknown): HelmRepository[] {
  const fields = asFields(item);
  const [name, url] = [asText(fields["name"]), asText(fields["url"])];
  if (!name || !url) return [];
  return [
    {
      name,
      url,
      username: asText(fields["username"]),
      password: asText(fields["password"]),
      caFile: asText(fields["caFile"]),
      certFile: asText(fields["certFile"]),
      keyFile: asText(fields["keyFile"]),
      passCredentials: asFlag(fields["pass_credentials_all"]),
      skipVerify: asFlag(fields["insecure_skip_tls_verify"]),
    },
  ];
}

function readLogin(entry: unknown): Login | undefined {
  const fields = asFields(entry);
  const [name, ...rest] = Buffer.from(asText(fields["auth"]) ?? "", "base64")
    .toString()
    .split(":");
  const username = name || asText(fields["username"]);
  const password = rest.join(":") || asText(fields["password"]) || asText(fields["identitytoken"]);
  return username && password ? { username, password } : undefined;
}
