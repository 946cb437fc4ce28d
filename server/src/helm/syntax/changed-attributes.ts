import type { Expression, HclFile } from "../../hcl/ast.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { expressionsAt } from "../../hcl/edit/syntax.js";
import { literalString, traversalNames } from "../../hcl/query.js";
import type { Configuration } from "../../terraform/modules/configuration.js";
import type { Module } from "../../terraform/modules/module.js";

const NAMES = ["metadata", "postrender"];
const ANY_NAME = new RegExp(`\\b(${NAMES.join("|")})\\b`, "g");

const verdicts = new WeakMap<Configuration, boolean>();
const ownersByFile = new WeakMap<HclFile, readonly (readonly string[])[]>();

/**
 * A quick test that is true wherever code reads a release's `metadata` or `postrender`. Little code does, and
 * the rest is spared a walk through all its expressions.
 */
export function mayReadChangedAttribute(configuration: Configuration): boolean {
  let verdict = verdicts.get(configuration);
  if (verdict === undefined) {
    const installed = NAMES.flatMap((name) => configuration.installedMentioning(name));
    verdict = [...configuration.modules, ...installed].some((module) =>
      module.files.flatMap(ownersIn).some((owner) => !isOtherResource(owner, module)),
    );
    verdicts.set(configuration, verdict);
  }
  return verdict;
}

function isOtherResource([root = "", name = ""]: readonly string[], module: Module): boolean {
  return root === "data" || (root !== "helm_release" && !!module.find("resource", root, name));
}

/** For each expression that names such an attribute, the leading names of what it is read from, if any. */
function ownersIn(file: HclFile): readonly (readonly string[])[] {
  let owners = ownersByFile.get(file);
  if (!owners) {
    const { source } = file;
    owners = [...source.text.matchAll(ANY_NAME)].flatMap(({ 0: name, index }) => {
      if (isJsonFile(source)) return [[]];
      const around = expressionsAt(source, index);
      return around.flatMap((node) => {
        if (node.kind === "get-attribute") return node.name.start === index ? [ownerOf(node, around)] : [];
        return (node.kind === "identifier" ? node.name : literalString(node)) === name ? [[]] : [];
      });
    });
    ownersByFile.set(file, owners);
  }
  return owners;
}

function ownerOf(node: Expression, around: readonly Expression[]): string[] {
  const isItem = (each: Expression): boolean =>
    each.kind === "splat-item" ||
    ((each.kind === "get-attribute" || each.kind === "index") && isItem(each.target));
  const splat = around.findLast((outer) => outer.kind === "splat" && outer.each.start <= node.start);
  return traversalNames(splat && isItem(node) ? splat : node);
}
