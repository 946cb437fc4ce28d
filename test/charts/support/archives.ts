import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData } from "tar";
import { stringify } from "yaml";

type Files = Record<string, string | Uint8Array>;

export const chartYaml = (name: string, version: string) =>
  `apiVersion: v2\nname: ${name}\nversion: ${version}\n`;

export const sha256 = (bytes: string | Uint8Array) => createHash("sha256").update(bytes).digest("hex");

export function chartArchive(name: string, version: string, files: Files = {}): Buffer {
  const all = { "Chart.yaml": chartYaml(name, version), "values.yaml": `from: ${version}\n`, ...files };
  return gzipSync(
    tarOf(Object.fromEntries(Object.entries(all).map(([file, content]) => [`${name}/${file}`, content]))),
  );
}

/** Writes the names as given, which a well-behaved packer would not. */
export function tarOf(files: Files, links: Record<string, string> = {}): Buffer {
  const header = (data: HeaderData) => {
    const block = Buffer.alloc(512);
    new Header({ mode: 0o644, ...data }).encode(block);
    return block;
  };
  return Buffer.concat([
    ...Object.entries(files).flatMap(([path, content]) => {
      const body = Buffer.from(content);
      return [header({ path, type: "File", size: body.length }), body, Buffer.alloc(-body.length & 511)];
    }),
    ...Object.entries(links).map(([path, linkpath]) =>
      header({ path, linkpath, type: "SymbolicLink", size: 0 }),
    ),
    Buffer.alloc(1024),
  ]);
}

export function indexOf(entries: Record<string, object[]>): string {
  return stringify({ apiVersion: "v1", entries }, { indentSeq: false });
}

/** The routes of a repository that holds these versions of the chart "app". */
export function repositoryOf(...versions: string[]): Record<string, string | Buffer> {
  const entries = versions.map((version) => ({
    version,
    name: "app",
    urls: [`app-${version}.tgz`],
    digest: sha256(chartArchive("app", version)),
  }));
  return {
    "/index.yaml": indexOf({ app: entries }),
    ...Object.fromEntries(versions.map((version) => [`/app-${version}.tgz`, chartArchive("app", version)])),
  };
}
