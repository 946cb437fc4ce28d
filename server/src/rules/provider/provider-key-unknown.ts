import { removeObjectItem } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { expressionsAt } from "../../hcl/edit/syntax.js";
import type { HelmModule } from "../../helm/module.js";
import {
  type HelmDeclaration,
  helmProviderBlocks,
  objectsIn,
  partObjects,
  partObjectsOfResource,
  settingsOf,
} from "../../helm/provider-parts.js";
import { providerVersions } from "../../helm/provider-versions.js";
import { KUBERNETES, keysOf, type Part, PARTS, REMOVALS } from "../../knowledge/provider-schema.js";
import type { MapValue, Member } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import { nearest } from "../../text/nearest.js";
import { encloses, type Span, textOf, touches } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { replaceLoadConfigFile } from "./leftover-fixes.js";

export const providerKeyUnknown = defineRule({
  id: "provider-key-unknown",
  severity: "warning",
  docs: {
    what: "Finds misspelt and leftover keys in `set`, `kubernetes`, `exec`, `registries` and the like.",
    why: `Provider 3 takes these settings as objects, and Terraform drops a key that an object should not have without a word. A misspelt \`value\` sends an empty string, and a misspelt \`config_context\` deploys to whichever cluster is current.

An object from a local or a variable can have extra keys for your own code to read, so there only misspellings and removed settings are reported. A connection setting at the top of the provider block, where the kubernetes provider has it, is an error.`,
    bad: 'set = [{ name = "image.tag", value = "1", typ = "string" }]',
    good: 'set = [{ name = "image.tag", value = "1", type = "string" }]',
  },

  *checkModule(module) {
    const { instance } = module;
    for (const declaration of helmProviderBlocks(instance.module)) {
      const helm = { owner: "provider", declaration } as const;
      if (providerVersions(instance).isKnown) yield* outsideKubernetes(helm);
      yield* checkParts(helm, module, (part) => partObjects(declaration, part, instance.scope));
    }
  },

  checkValues(release, { module }) {
    if (module.standIns.includes(release)) return [];
    const { resource } = release;
    const owner = resource.mode === "data" ? "helm_template" : "helm_release";
    return checkParts({ owner, declaration: resource.declaration }, module, (part) =>
      partObjectsOfResource(resource, part),
    );
  },
});

function* checkParts(
  { owner, declaration }: HelmDeclaration,
  { instance, provider }: HelmModule,
  objectsOf: (part: Part) => MapValue[],
): Iterable<Problem> {
  if (!providerVersions(instance).isKnown) return;
  const home = declaration.file.span(declaration.block);
  for (const part of PARTS[owner]) {
    // Under provider 2 the argument as a whole is the mistake.
    if (provider.major === 2 && declaration.attribute(part.argument)) continue;
    for (const object of objectsOf(part)) yield* checkObject(object, part, `${owner}.${part.argument}`, home);
  }
}

/** The kubernetes provider takes its connection at the top of its block, and is often copied. */
function* outsideKubernetes(helm: HelmDeclaration): Iterable<Problem> {
  const misplaced = settingsOf(helm).filter(
    ({ path, name }) =>
      path === `provider.${name}` && keysOf(KUBERNETES).includes(name) && !REMOVALS.has(path),
  );
  const [first] = misplaced;
  if (!first) return;
  yield {
    at: first.at,
    severity: "error",
    message: `Plan will fail: the helm provider takes its connection inside kubernetes. Move ${misplaced.map(({ name }) => name).join(", ")} there.`,
  };
}

function* checkObject(object: MapValue, part: Part, path: string, home: Span): Iterable<Problem> {
  const keys = keysOf(part);
  // A map from names to values is the wrong shape, which has a finding of its own.
  if (part.shape === "list" && !keys.some((key) => object.members.has(key))) return;
  for (const [name, member] of object.members) {
    const inner = part.parts.find(({ argument }) => argument === name);
    if (inner) {
      for (const each of objectsIn(member.value)) yield* checkObject(each, inner, `${path}.${name}`, home);
    } else if (!keys.includes(name)) {
      const problem = unknownKey(object, member, part, path, home);
      if (problem) yield problem;
    }
  }
}

function unknownKey(
  object: MapValue,
  { key }: Member,
  part: Part,
  path: string,
  home: Span,
): Problem | undefined {
  const { chars: name, span: at } = key;
  if (!at || !key.isKnown) return undefined;
  const isBlock = object.origin.node?.kind === "block";
  const removal = REMOVALS.get(`${path}.${name}`);
  const absent = keysOf(part).filter((other) => !object.members.has(other));
  const meant = removal ? undefined : nearest(name, absent);
  // Each minor version can add experiments, and older versions had other keys in their blocks.
  const isCertain = encloses(home, at) && !isLoopedOver(at) && !isBlock && part.argument !== "experiments";
  if (!meant && !isCertain && (isBlock || !removal)) return undefined;

  const fails = isBlock || (!!meant && part.required.includes(meant));
  const place = isBlock ? part.block : part.argument;
  const consequence = fails
    ? `Plan will fail: ${place} has no ${quoted(name)}.`
    : `${quoted(name)} has no effect: ${place} has no such key, and Terraform drops it without a word.`;
  const remedy = meant ? `Did you mean "${meant}"?` : (removal?.instead ?? "Remove it.");
  const isWritten = textOf(at) === name;
  return {
    at,
    via: encloses(home, at) ? undefined : home,
    severity: fails ? "error" : "warning",
    message: `${consequence} ${remedy}`,
    fixes: [
      meant
        ? { title: `Change to ${meant}`, safe: false, edits: isWritten ? [replace(at, meant)] : undefined }
        : removalFix(object, name, part, encloses(home, at)),
    ],
  };
}

/** Such an object can have keys for the loop's condition to read. */
function isLoopedOver({ file, start }: Span): boolean {
  return expressionsAt(file, start).some((node) => node.kind === "for" && touches(node.collection, start));
}

function removalFix(object: MapValue, name: string, part: Part, isOwn: boolean): ProposedFix {
  const replacement =
    part === KUBERNETES && name === "load_config_file" ? replaceLoadConfigFile(object.origin) : undefined;
  // Other code can read the key of a shared object.
  return replacement ?? { title: `Remove ${name}`, safe: isOwn, edits: removeKey(object, name) };
}

function removeKey({ origin: { file, node } }: MapValue, name: string): Edit[] | undefined {
  return node?.kind === "object" && !isJsonFile(file) ? removeObjectItem(file, node, name) : undefined;
}
