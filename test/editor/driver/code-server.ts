import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Readable } from "node:stream";
import type { TestProject } from "vitest/node";
import { locateProgram } from "./programs.js";

declare module "vitest" {
  export interface ProvidedContext {
    codeServer: { address: string; root: string };
  }
}

/** Installs the packaged extension in a new VS Code, and serves that on loopback to all test files. */
export default async function startCodeServer(project: TestProject) {
  const program = locateProgram("code-server", "CODE_SERVER");
  const root = mkdtempSync(path.join(tmpdir(), "tfhelm-editor-"));
  const folders = ["--user-data-dir", `${root}/user`, "--extensions-dir", `${root}/extensions`];
  const env = {
    // code-server needs the Node that it was installed with.
    PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
    HOME: root,
    EXTENSIONS_GALLERY: "{}",
    // Otherwise VS Code takes PATH from a login shell, and loses helm.
    VSCODE_CLI: "1",
  };
  // Its launcher splits paths at spaces, which the checkout's path may have.
  copyFileSync("tfhelm.vsix", `${root}/tfhelm.vsix`);
  execFileSync(program, [...folders, "--install-extension", `${root}/tfhelm.vsix`], { env });

  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const args = [...folders, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
  // The launcher has children, so it gets a process group that can be ended as one.
  const server = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(server, "close");
  const stop = () => {
    if (server.pid && server.exitCode === null && !server.signalCode) process.kill(-server.pid);
  };
  process.on("exit", stop);
  project.provide("codeServer", {
    address: await listeningAddress([server.stdout, server.stderr], closed),
    root,
  });

  return async () => {
    stop();
    await closed;
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  };
}

function listeningAddress(streams: Readable[], closed: Promise<unknown>): Promise<string> {
  let log = "";
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`code-server did not start:\n${log}`));
    setTimeout(fail, 120_000).unref();
    closed.then(fail, reject);
    for (const stream of streams) {
      stream.on("data", (chunk) => {
        log += chunk;
        const address = /listening on http:\/\/([\d.:]+)\//.exec(log)?.[1];
        if (address) resolve(address);
      });
    }
  });
}
