import { execFile, spawn } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { folderWith } from "../support/folder.js";

/** `LOGIN` as bcrypt, the only hash that the registry takes. */
const HTPASSWD = "deploy:$2b$05$abcdefghijklmnopqrstuuFn5Hr3YAZGkUmjXY4OhnXGw0hHztdn2\n";

/** Runs the real Helm in a home folder, apart from the user's own. Asynchronous, so that test servers can answer it. */
export async function helm(home: string, ...args: string[]): Promise<string> {
  const env = {
    PATH: process.env["PATH"],
    HOME: home,
    HELM_CONFIG_HOME: path.join(home, ".config/helm"),
    HELM_CACHE_HOME: path.join(home, ".cache/helm"),
  };
  return (await promisify(execFile)("helm", args, { cwd: home, env })).stdout;
}

/** Starts `docker-registry` on loopback for the running test, and gives its host and port. */
export function startRegistry(access: "open" | "password"): Promise<string> {
  const folder = folderWith({
    htpasswd: HTPASSWD,
    "config.yml": JSON.stringify({
      version: "0.1",
      storage: { inmemory: {} },
      http: { addr: "127.0.0.1:0" },
      ...(access === "password" && { auth: { htpasswd: { realm: "test", path: "htpasswd" } } }),
    }),
  });
  const registry = spawn("docker-registry", ["serve", "config.yml"], {
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void registry.kill());
  return new Promise((resolve, reject) => {
    let log = "";
    registry.on("error", reject).on("exit", () => reject(new Error(`docker-registry ended:\n${log}`)));
    registry.stderr.on("data", (chunk) => {
      log += String(chunk);
      const host = /listening on (127\.0\.0\.1:\d+)\D/.exec(log)?.[1];
      if (host) resolve(host);
    });
  });
}
