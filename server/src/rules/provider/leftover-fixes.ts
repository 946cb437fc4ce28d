import type { Block, Expression } from "../../hcl/ast.js";
import { removeItem, setAttribute } from "../../hcl/edit/body.js";
import { removeObjectItem } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { findAttribute, findItem } from "../../hcl/query.js";
import { contentOf } from "../../helm/provider-parts.js";
import type { Origin } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import { type SourceFile, textOf } from "../../text/source.js";
import type { ProposedFix } from "../rule.js";

const DEFAULT_KUBECONFIG = '"~/.kube/config"';

/** `load_config_file` decided whether a kubeconfig was read, by default the user's. Undefined where it can simply go. */
export function replaceLoadConfigFile({ file, node }: Origin): ProposedFix | undefined {
  if ((node?.kind !== "block" && node?.kind !== "object") || isJsonFile(file)) return undefined;
  const find = (name: string) =>
    node.kind === "block" ? findAttribute(node.body, name) : findItem(node, name);
  const remove = (name: string): Edit[] => {
    if (node.kind === "object") return removeObjectItem(file, node, name);
    const attribute = findAttribute(node.body, name);
    return attribute ? removeItem(file, attribute) : [];
  };
  const operand = (value: Expression) => {
    const text = textOf(file.span(value));
    return value.kind === "conditional" ? `(${text})` : text;
  };
  const setting = find("load_config_file");
  if (!setting) return undefined;
  const condition = operand(setting.value);
  const [isOn, isOff] = [/^"?true"?$/.test(condition), /^"?false"?$/.test(condition)];

  const ownPath = find("config_path")?.value;
  if (ownPath && isOff) {
    const edits = [...remove("load_config_file"), ...remove("config_path")];
    return { title: "Remove it with the config_path that it turns off", safe: false, edits };
  }
  if (ownPath && !isOn) {
    const guarded = replace(file.span(ownPath), `${condition} ? ${operand(ownPath)} : null`);
    return {
      title: "Move its condition to config_path",
      safe: false,
      edits: [...remove("load_config_file"), guarded],
    };
  }
  if (isOff || ["config_path", "config_paths", "host"].some(find)) return undefined;
  const path = isOn ? DEFAULT_KUBECONFIG : `${condition} ? ${DEFAULT_KUBECONFIG} : null`;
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
