import path from "node:path";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { nodeFiles } from "../../server/src/host/node-files.js";
import { evaluate } from "../../server/src/terraform/evaluate/evaluate.js";
import type { Scope } from "../../server/src/terraform/evaluate/scope.js";
import type { ModuleInstance } from "../../server/src/terraform/modules/instance.js";
import type { Value } from "../../server/src/terraform/values/value.js";
import { Workspace } from "../../server/src/terraform/workspace.js";
import { SourceFile } from "../../server/src/text/source.js";
import { folderWith } from "../support/folder.js";

/** A workspace over the files, with every folder noted as a possible caller. */
export function workspaceWith(files: Record<string, string | Uint8Array>) {
  const root = folderWith(files);
  const workspace = new Workspace(nodeFiles);
  workspace.noteCallers(Object.keys(files).map((name) => path.dirname(path.join(root, name))));
  const instances = (directory = ".", varFiles: string[] = []) =>
    workspace.instancesOf(path.join(root, directory), () => varFiles);
  return { root, workspace, instances };
}

export function instanceWith(files: Record<string, string> | string, directory = "."): ModuleInstance {
  return only(workspaceWith(typeof files === "string" ? { "main.tf": files } : files).instances(directory));
}

export function only<T>(items: readonly T[]): T {
  const [item] = items;
  if (item === undefined || items.length > 1) throw new Error(`expected one item, not ${items.length}`);
  return item;
}

export function valueIn({ scope }: { scope: Scope }, expression: string): Value {
  const source = new SourceFile("expression.tf", `x = ${expression}\n`);
  return evaluate(only(parseHcl(source).body.attributes).value, source, scope);
}

/** Plain data, with `?` for an unknown, `?ADDRESS.PATH` for a reference and `!CODE` for a failure. */
export function plain(value: Value | undefined): unknown {
  switch (value?.kind) {
    case undefined:
      return undefined;
    case "null":
      return null;
    case "string":
      return value.text.chars;
    case "list":
      return value.items.map(plain);
    case "map":
      return Object.fromEntries([...value.members].map(([key, member]) => [key, plain(member.value)]));
    case "unknown": {
      const { failure, reference } = value;
      if (failure) return `!${failure.code}`;
      return `?${reference ? [reference.target.address, ...reference.path].join(".") : ""}`;
    }
    default:
      return value.value;
  }
}
