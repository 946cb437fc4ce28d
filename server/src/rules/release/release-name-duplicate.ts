import path from "node:path";
import { type Declaration, repetitionOf } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { fullAddress, instancesAround } from "../../terraform/modules/tree.js";
import { evaluateAttribute } from "../../terraform/modules/variable.js";
import { toBool, toText } from "../../terraform/values/convert.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import { textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { namespaceIdentity, providerIdentity, textIdentity } from "./identity.js";

const example = (name: string) =>
  `resource "helm_release" "shop" {\n  for_each = toset(["north", "south"])\n\n  name  = "${name}"\n  chart = "oci://registry.example.com/shop:1.2.3"\n}\n`;

export const releaseNameDuplicate = defineRule({
  id: "release-name-duplicate",
  severity: "error",
  docs: {
    what: "Finds releases with the same name in the same namespace.",
    why: `Helm knows a release by its name and namespace, so the second install fails with "cannot re-use a name that is still in use". This also holds for the instances of one block, and for two calls of one module.

Releases that go through different provider configurations are accepted, and so are those that depend on different switches, since a user may never turn both on. Two calls in a test folder are \`info\`.`,
    bad: example("shop"),
    good: example("shop-${each.key}"),
  },

  *checkRelease({ resource }) {
    const first = duplicatesIn(resource.instance.root).get(resource);
    const argument = resource.argument("name");
    const name = argument && toText(argument.value);
    if (!first || !argument || !name) return;
    const upgrades = resource.argument("upgrade_install")?.value;
    const overwrites = !!upgrades && toBool(upgrades) !== false;
    const key = resource.declaration.attribute("for_each") ? "each.key" : "count.index";
    const isRepeated = first.instance === resource.instance && first.declaration === resource.declaration;
    yield {
      at: argument.site,
      severity: isOnlyPlanned(first, resource) ? "info" : overwrites ? "warning" : "error",
      message: `${overwrites ? "One release will overwrite the other" : "Apply will fail"}: ${fullAddress(first)} and ${fullAddress(resource)} have the same name${name.isKnown ? `, ${quoted(name)},` : ""} in one namespace. ${isRepeated ? `Put ${key} in the name` : "Give each its own name"}.`,
    };
  },
});

/** A test often calls one module with several sets of inputs, and never applies them. */
function isOnlyPlanned({ instance }: ResourceInstance, other: ResourceInstance): boolean {
  return (
    instance !== other.instance && /^(tests?|fixtures?)$/.test(path.basename(instance.root.module.directory))
  );
}

const duplicatesByRoot = new WeakMap<ModuleInstance, ReadonlyMap<ResourceInstance, ResourceInstance>>();

/** From a release to the earlier one that has its name. A block that repeats a name is in it once. */
function duplicatesIn(root: ModuleInstance): ReadonlyMap<ResourceInstance, ResourceInstance> {
  const known = duplicatesByRoot.get(root);
  if (known) return known;
  const duplicates = new Map<ResourceInstance, ResourceInstance>();
  const reported = new Set<Declaration>();
  const holders = new Map<string, ResourceInstance[]>();
  for (const release of instancesAround(root).flatMap((each) => each.resources("resource", "helm_release"))) {
    if (release.presence !== "on" || reported.has(release.declaration)) continue;
    // Terraform refuses a second block with the same labels, as just after pasting, before any name matters.
    if (release.instance.module.find("resource", "helm_release", release.name) !== release.declaration)
      continue;
    const parts = [
      textIdentity(release.argument("name")?.value),
      namespaceIdentity(release),
      providerIdentity(release),
    ];
    if (parts.includes(undefined)) continue;
    const key = JSON.stringify(parts);
    const earlier = holders.get(key) ?? [];
    const first = earlier.find((other) => comeTogether(other, release));
    holders.set(key, [...earlier, release]);
    if (!first) continue;
    duplicates.set(release, first);
    reported.add(release.declaration);
  }
  duplicatesByRoot.set(root, duplicates);
  return duplicates;
}

/** Whether turning one of them on turns the other on too. */
function comeTogether(a: ResourceInstance, b: ResourceInstance): boolean {
  const [ofA, ofB] = [switchesOf(a), switchesOf(b)];
  return ofA.every((each) => ofB.includes(each)) || ofB.every((each) => ofA.includes(each));
}

/** Each `count` and `for_each` above the release that rests on a default. */
function switchesOf({ instance, declaration }: Pick<ResourceInstance, "instance" | "declaration">): string[] {
  const found = repetitionOf(declaration);
  const value = evaluateAttribute(found, instance.scope);
  const isOpen = found && value && deepMarks(value) & Mark.assumed;
  const own = isOpen ? [`${instance.address} ${textOf(found.file.span(found.attribute.value))}`] : [];
  return instance.caller ? [...own, ...switchesOf(instance.caller)] : own;
}
