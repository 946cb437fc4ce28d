import fs from "node:fs";
import path from "node:path";
import { writeBaseline } from "../../server/src/engine/baseline/write.js";
import { checkFully } from "../../server/src/engine/check-paths.js";
import type { EngineOptions } from "../../server/src/engine/engine.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith } from "../support/engine.js";

export const COMMA = '{ name = "hosts", value = "a,b" }';

export function release(body: string, name = "app"): string {
  return `resource "helm_release" "${name}" {
  name       = "${name}"
  repository = "https://charts.example.com"
  chart      = "app"
  version    = "1.2.3"

  ${body}
}
`;
}

export const setting = (...entries: string[]) => release(`set = [\n    ${entries.join(",\n    ")},\n  ]`);

/** A tree that is written to and checked again and again, with `baseline.json` at its top. */
export function project(files: Record<string, string>) {
  const { engine, root } = engineWith(files);
  const baselineFile = path.join(root, "baseline.json");
  const selection = (paths: readonly string[], options: EngineOptions) => {
    const roots = paths.map((name) => path.join(root, name));
    engine.configure({ offline: true, roots, baselineFile, ...options });
    return select(engine, roots);
  };
  return {
    root,
    engine,
    text: () => fs.readFileSync(baselineFile, "utf8"),
    /** Undefined removes a file or folder. */
    change(changes: Record<string, string | undefined>) {
      for (const [name, text] of Object.entries(changes)) {
        if (text === undefined) fs.rmSync(path.join(root, name), { recursive: true });
        else fs.writeFileSync(path.join(root, name), text);
      }
      engine.changedOnDisk(root);
    },
    /** Gives each entry's fields on one line. */
    async write(paths = ["."], options: EngineOptions = {}) {
      await writeBaseline(engine, selection(paths, options), baselineFile);
      const { entries } = JSON.parse(this.text()) as { entries: object[] };
      return entries.map((entry) => Object.values(entry).join(" "));
    },
    /** Gives each finding as `file:line rule`. */
    async check(paths = ["."], options: EngineOptions = {}) {
      return (await checkFully(engine, selection(paths, options))).map(
        ({ at, rule }) =>
          `${path.relative(root, at.file.path)}:${at.file.positionAt(at.start).line + 1} ${rule}`,
      );
    },
  };
}
