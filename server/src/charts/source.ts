import path from "node:path";
import type { FileSystem } from "../host/host.js";

export type ChartSource =
  | {
      readonly kind: "local";
      /** Absolute; a folder or an archive. */
      readonly path: string;
      readonly exists: boolean;
      /** The path is used although `repository` is a URL. */
      readonly shadows: boolean;
    }
  /** `url` may have a scheme that only a Helm plugin speaks, such as s3. */
  | { readonly kind: "repository"; readonly url: string; readonly chart: string }
  | {
      readonly kind: "oci";
      /** host/path/chart, without scheme, tag or digest. */
      readonly reference: string;
      readonly chart: string;
      readonly tag?: string;
      /** "sha256:…", when the reference pins one. */
      readonly digest?: string;
    }
  | { readonly kind: "archive"; readonly url: string }
  | { readonly kind: "alias"; readonly alias: string; readonly chart: string }
  | { readonly kind: "malformed"; readonly cause: MalformedCause };

export type MalformedCause =
  /** `chart` is empty. */
  | "empty-chart"
  /** A name with no repository: "non-absolute URLs should be in form of repo_name/path_to_chart". */
  | "bare-name"
  /** `repository` is an absolute path or a file: URL: "could not find protocol handler for". */
  | "repository-is-path"
  /** `repository` is a host without https:// or oci://, so it is read as an alias. */
  | "repository-lacks-scheme"
  /** `repository` is a URL and `chart` is "alias/name": the index has no such chart. */
  | "chart-has-prefix"
  /** `repository` is a URL and `chart` is one too. */
  | "chart-is-url"
  /** The URL or OCI reference does not parse. */
  | "invalid-url";

export interface ChartArguments {
  readonly repository: string | undefined;
  readonly chart: string;
}

const SCHEME = /^[a-z][a-z0-9+.-]*:/i;
const URL_START = /^[a-z][a-z0-9+.-]*:\/\//i;

/** Decides where the provider takes a chart from. The order of the tests is the provider's and Helm 3's. */
export function locateChart(
  { repository = "", chart: written }: ChartArguments,
  workingDirectory: string,
  files: Pick<FileSystem, "stat">,
): ChartSource {
  const chart = written.trim();
  if (repository.startsWith("oci://")) {
    if (URL_START.test(chart)) return malformed("chart-is-url");
    return parseOciReference(path.posix.join(repository.slice("oci://".length), chart));
  }

  // Go's url.ParseRequestURI accepts whatever has a scheme or starts with a slash.
  const repositoryIsUrl = SCHEME.test(repository) || repository.startsWith("/");
  const prefixed = !repositoryIsUrl && repository !== "" && !chart.includes("/");
  const name = prefixed ? `${repository}/${chart}` : chart;
  if (name === "") return malformed("empty-chart");

  if (!URL_START.test(name)) {
    const local = path.resolve(workingDirectory, name);
    const exists = files.stat(local) !== undefined;
    const isPath = path.win32.isAbsolute(name) || name.startsWith(".");
    if (exists || isPath) {
      return { kind: "local", path: local, exists, shadows: !isPath && URL_START.test(repository) };
    }
  }

  if (repositoryIsUrl) return locateInRepository(repository, chart);
  if (name.startsWith("oci://")) return parseOciReference(name.slice("oci://".length));
  if (URL_START.test(name))
    return URL.canParse(name) ? { kind: "archive", url: name } : malformed("invalid-url");
  if (chart === "") return malformed("empty-chart");
  // An alias cannot hold a slash, and nobody names one like a host.
  if (prefixed && /^[\w-]+((\.[\w-]+)+\/|\.[\w.-]+\.(io|com|org|net|dev|sh|co)$)/.test(repository))
    return malformed("repository-lacks-scheme");

  const slash = name.indexOf("/");
  if (slash < 0) return malformed("bare-name");
  const rest = name.slice(slash + 1);
  // Chart names hold no slash and no archive suffix, so these can only have meant a path.
  if (/\/|\.tgz$|\.tar\.gz$/.test(rest)) {
    return { kind: "local", path: path.resolve(workingDirectory, name), exists: false, shadows: false };
  }
  return { kind: "alias", alias: name.slice(0, slash), chart: rest };
}

function locateInRepository(url: string, chart: string): ChartSource {
  if (/^(\/|file:|[a-z]:[\\/])/i.test(url)) return malformed("repository-is-path");
  if (!URL_START.test(url))
    return malformed(/^https?:/i.test(url) ? "invalid-url" : "repository-lacks-scheme");
  if (/^https?:/i.test(url) && !URL.canParse(url)) return malformed("invalid-url");
  if (URL_START.test(chart)) return malformed("chart-is-url");
  if (chart.includes("/")) return malformed("chart-has-prefix");
  return { kind: "repository", url, chart };
}

/** Reads host/path/chart[:tag][@digest]. */
export function parseOciReference(text: string): Extract<ChartSource, { kind: "oci" | "malformed" }> {
  const match = /^([^/\s@]+(?:\/[^/\s:@?#]+)*\/([^/\s:@?#]+))(?::([\w.+-]+))?(?:@(\w+:[0-9a-f]+))?$/.exec(
    text,
  );
  const [, reference, chart, tag, digest] = match ?? [];
  if (!reference || !chart || !URL.canParse(`https://${reference}`)) return malformed("invalid-url");
  return { kind: "oci", reference, chart, ...(tag && { tag }), ...(digest && { digest }) };
}

function malformed(cause: MalformedCause): Extract<ChartSource, { kind: "malformed" }> {
  return { kind: "malformed", cause };
}
