import { leavesOf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode } from "../../helm/values/node.js";
import { startsWithPath, type Visit, walk } from "../../helm/values/tree.js";
import { stringValue } from "../../terraform/values/make.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import { encloses } from "../../text/source.js";
import type { Problem } from "../rule.js";

/** An annotation or field among a release's values. */
export type Setting = Visit;

const settingsByRelease = new WeakMap<Release, ReadonlyMap<string, readonly Setting[]>>();

/** Every value with this key, at any depth. */
export function settingsNamed(release: Release, key: string): readonly Setting[] {
  let settings = settingsByRelease.get(release);
  if (!settings) {
    const byKey = new Map<string, Setting[]>();
    for (const visit of walk(release.values)) {
      const name = unquoted(String(visit.path.at(-1)));
      const found = byKey.get(name);
      if (found) found.push(visit);
      else byKey.set(name, [visit]);
    }
    settingsByRelease.set(release, (settings = byKey));
  }
  return settings.get(key) ?? [];
}

/** The value with this key in the map at `parent`. */
export function settingIn(release: Release, parent: Setting["path"], key: string): Setting | undefined {
  return settingsNamed(release, key).find(
    ({ path }) => path.length === parent.length + 1 && startsWithPath(path, parent),
  );
}

/** A scalar as a Terraform value, whether it is written in HCL or in YAML. */
export function valueOf(node: ValuesNode): Value | undefined {
  if (node.kind !== "scalar" && node.kind !== "unknown") return undefined;
  if (node.from || !node.text) return node.from;
  const isQuoted = /^(["']).*\1$/s.test(node.text.chars);
  return stringValue(isQuoted ? node.text.slice(1, node.text.length - 1) : node.text, node.span);
}

/** The items of a list that is written as one string with commas, which `set` wants escaped. */
export function itemsOf(node: ValuesNode): Value[] {
  const value = valueOf(node);
  if (value?.kind !== "string" || !value.text.chars.includes(",")) return value ? [value] : [];
  return Array.from(value.text.chars.matchAll(/[^,\\\s]+(?: +[^,\\\s]+)*/g), ({ 0: item, index }) =>
    stringValue(value.text.slice(index, index + item.length), value.origin),
  );
}

/** Where the release is given a value, and not the resource's argument or the output that it comes from. */
export function placeOfSetting(
  release: Release,
  { node, key }: Omit<Setting, "path">,
): Pick<Problem, "at" | "via"> {
  const { input, span } = node;
  if (input.form === "entry") return { at: input.object.members.get("value")?.site ?? span };
  const { file, block } = release.resource.declaration;
  const site = siteOf(release, node);
  const at = [span, site === input.site ? undefined : site].find(
    (each) => each && encloses(file.span(block), each),
  );
  return at ? { at } : { at: key?.span ?? input.site, via: input.site };
}

/** The expression after the nearest key or `value =`, or else the place in the YAML. */
export function siteOf(release: Release, node: ValuesNode): Origin | undefined {
  return leavesOf(release).find(
    ({ input, inDocument }) => input === node.input && (!inDocument || inDocument.node === node),
  )?.site;
}

/** Charts that print keys bare let YAML strip the quotes that a `set` name left in. */
export function unquoted(key: string): string {
  return key.replace(/["']/g, "");
}
