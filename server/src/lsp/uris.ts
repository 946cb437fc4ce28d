import { URI } from "vscode-uri";

/** The path of a `file:` URI. Every spelling of a Windows drive gives the same lower-case letter. */
export function pathOfUri(uri: string, platform: NodeJS.Platform): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  const { authority, path } = URI.parse(uri);
  const host = authority === "localhost" ? "" : authority;
  if (platform !== "win32") return host ? undefined : path;
  const local = path.replace(/^\/([a-z]):/i, (_, drive: string) => `${drive.toLowerCase()}:`);
  return (host ? `//${host}${path}` : local).replaceAll("/", "\\");
}

export function uriOfPath(file: string, platform: NodeJS.Platform): string {
  return URI.file(platform === "win32" ? file.replaceAll("\\", "/") : file).toString();
}
