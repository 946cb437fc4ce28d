import { spawnSync } from "node:child_process";
import path from "node:path";

export const CLI = path.resolve(import.meta.dirname, "../../dist/tfhelm.cjs");

/** Offline, and with none of the caller's settings for colour or caches. */
export function environment(cwd: string): NodeJS.ProcessEnv {
  return { PATH: process.env["PATH"], HOME: path.join(cwd, ".home"), TFHELM_OFFLINE: "1" };
}

export function tfhelm(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...environment(cwd), ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr };
}

/** Each finding as `file:line rule`. */
export function findings(cwd: string, args: readonly string[] = []): string[] {
  const report = JSON.parse(tfhelm(cwd, ["check", "--format", "json", ...args]).stdout) as {
    findings: { file: string; rule: string; range: { start: { line: number } } }[];
  };
  return report.findings.map(({ file, range, rule }) => `${file}:${range.start.line} ${rule}`);
}

/** A release whose only possible fault is the `set` name, on line 8. */
export function release(setName: string): string {
  return `resource "helm_release" "app" {
  name       = "app"
  repository = "https://charts.example.com"
  chart      = "app"
  version    = "1.2.3"

  set = [{
    name  = "${setName}"
    value = "/metrics"
  }]
}
`;
}

export const UNESCAPED = release("podAnnotations.prometheus.io/path");
export const ESCAPED = release(String.raw`podAnnotations.prometheus\\.io/path`);

/** What `check` says of such a release's chart. */
export const NO_CHART = `Checked 0 of 1 release against its chart.
  1 not checked: Could not get the index from charts.example.com: the network is not used offline or in an untrusted workspace.
`;
