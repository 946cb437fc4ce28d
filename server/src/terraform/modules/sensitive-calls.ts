import { allAttributes, descendants } from "../../hcl/query.js";
import type { Call, HclFile } from "../../hcl/ast.js";
import { oncePer } from "../../text/once.js";
import type { SourceFile } from "../../text/source.js";
import type { Module } from "./module.js";

export interface SensitiveCall {
  readonly file: SourceFile;
  readonly call: Call;
}

/** Each `sensitive(…)` in a module's files, whoever reads it. */
export function sensitiveCallsIn({ files }: Module): SensitiveCall[] {
  return files.flatMap(callsInFile);
}

const callsInFile = oncePer(({ source: file, body }: HclFile): SensitiveCall[] => {
  if (!/\bsensitive\s*\(/.test(file.text)) return [];
  return allAttributes(body)
    .flatMap(({ value }) => [...descendants(value)])
    .flatMap((node) => (node.kind === "call" && node.name.text === "sensitive" ? { file, call: node } : []));
});
