import type { Block } from "../../hcl/ast.js";
import { setAttribute } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { findAttribute, findItem } from "../../hcl/query.js";
import { contentOf } from "../../helm/provider-parts.js";
import type { Origin } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";
import type { ProposedFix } from "../rule.js";

const DEFAULT_KUBECONFIG = '"~/.kube/config"';

/** `load_config_file = true` read the default kubeconfig. Undefined where it can simply go. */
export function replaceLoadConfigFile({ file, node }: Origin): ProposedFix | undefined {
  const find = (name: string) => {
    if (node?.kind === "block") return findAttribute(node.body, name);
    return node?.kind === "object" ? findItem(node, name) : undefined;
  };
  const setting = find("load_config_file");
  if (!setting || isJsonFile(file) || ["config_path", "config_paths", "host"].some(find)) return undefined;
  const written = file.text.slice(setting.value.start, setting.value.end);
  if (/^"?false"?$/.test(written)) return undefined;
  const condition = setting.value.kind === "conditional" ? `(${written})` : written;
  const path = /^"?true"?$/.test(written)
    ? DEFAULT_KUBECONFIG
    : `${condition} ? ${DEFAULT_KUBECONFIG} : null`;
  return {
    title: "Replace it with config_path",
    safe: false,
    edits: [replace(file.span(setting), `config_path = ${path}`)],
  };
}

/** Gives a `set` block. Under provider 3 that gets a finding and a fix of its own. */
export function replaceSetString(file: SourceFile, block: Block): Edit[] | undefined {
  const content = contentOf(block);
  if (!content) return undefined;
  const typed = setAttribute(file, content, "type", '"string"', ["value"]);
  const [label] = block.labels;
  if (content === block || !label) return [replace(file.span(block.type), "set"), ...typed];
  // The content reads its element by the block's old name.
  const iterator = findAttribute(block.body, "iterator")
    ? []
    : setAttribute(file, block, "iterator", "set_string", ["for_each"]);
  return [replace(file.span(label), '"set"'), ...iterator, ...typed];
}
