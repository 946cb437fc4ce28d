import { literalString } from "../../hcl/query.js";
import { setArgument } from "../../helm/edit/argument.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { inputArgument, type ValuesNode } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { toNumber } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { admitsAtLeast } from "../../terraform/version-constraint.js";
import { defineRule, type Problem } from "../rule.js";
import { atName, pathOf } from "../set/entry-places.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";

const example = (revision: string) =>
  `variable "password" {\n  type      = string\n  ephemeral = true\n}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n${revision}  set_wo = [{ name = "auth.password", value = var.password }]\n}\n`;

export const setWriteOnly = defineRule({
  id: "set-write-only",
  severity: "warning",
  docs: {
    what: "Finds `set_wo` entries that are ignored, are rejected, or replace a list.",
    why: `\`set_wo\` needs Helm provider 3 and Terraform 1.11. Without a \`set_wo_revision\` of 1 or more, the provider leaves the values out and says nothing. Raise the revision with each update, because an update that keeps it drops them.

Unlike \`set\`, \`set_wo\` builds its values apart from the others. An index therefore does not reach into a list from \`values\` or \`set\`: it replaces that list.`,
    bad: example(""),
    good: example("  set_wo_revision = 1\n\n"),
  },

  *checkRelease(release) {
    const { declaration, instance } = release.resource;
    const attribute = declaration.attribute("set_wo");
    const [block] = declaration.blocks("set_wo");
    const at = attribute?.file.span(attribute.attribute.name) ?? block?.file.span(block.block.type);
    if (!at) return;
    if (release.provider.major === 2) {
      const message = `Plan will fail: set_wo needs Helm provider 3, and provider 2 applies because ${release.provider.reason}. Use set_sensitive, or upgrade the provider.`;
      // Where only the other code's syntax speaks for provider 2, nothing keeps init from taking 3.
      if (release.provider.basis !== "syntax") yield { at, message, severity: "error" };
      return;
    }

    const entries = release.entries.filter(({ kind }) => kind === "set_wo");
    const list = release.resource.argument("set_wo")?.value;
    if (entries.length === 0 && list?.kind !== "unknown") return;
    const limit = constraintBelowWriteOnly(instance);
    if (limit) {
      const message = `Plan will fail: set_wo needs Terraform 1.11, which required_version = ${quoted(limit)} rules out. Allow a newer Terraform, or use set_sensitive.`;
      yield { at, message, severity: "error" };
    }

    const revision = release.resource.argument("set_wo_revision");
    const fixes = [
      { title: "Set set_wo_revision to 1", safe: false, edits: setArgument(release, "set_wo_revision", "1") },
    ];
    if (!revision || (revision.value.kind === "null" && !hasMark(revision.value, Mark.assumed))) {
      const message =
        "Helm gets nothing from set_wo: the provider ignores it without a revision. Set set_wo_revision.";
      yield { at, message, fixes };
    } else if ((toNumber(revision.value) ?? 1) < 1 && !hasMark(revision.value, Mark.assumed)) {
      const message = "Plan will fail: set_wo_revision must be at least 1.";
      yield { at: revision.site, message, severity: "error", fixes };
    }
    yield* replacedLists(release, entries);
  },
});

function constraintBelowWriteOnly(instance: ModuleInstance): string | undefined {
  const own = instance.module
    .declarations("terraform")
    .map((settings) => literalString(settings.attribute("required_version")?.attribute.value))
    .find((constraint) => constraint !== undefined && !admitsAtLeast(constraint, [1, 11, 0]));
  return own ?? (instance.caller && constraintBelowWriteOnly(instance.caller.instance));
}

function* replacedLists(release: Release, entries: readonly SetEntry[]): Generator<Problem> {
  const reported = new Set<ValuesNode>();
  for (const entry of entries) {
    const path = pathOf(entry) ?? [];
    const depth = path.findIndex((step) => typeof step === "number");
    const list = depth > 0 && entry.certain ? nodeAt(release.values, path.slice(0, depth)) : undefined;
    let earlier = list?.overrode;
    while (earlier?.input.form === "entry" && earlier.input.kind === "set_wo") earlier = earlier.overrode;
    if (!list || earlier?.kind !== "list" || earlier.items.length === 0 || reported.has(list)) continue;
    reported.add(list);
    const source = inputArgument(earlier.input);
    yield {
      ...atName(entry),
      message: `${quotedPath(path.slice(0, depth), entry)} loses what ${source} gives it: an index in set_wo replaces the whole list. Give all its items in set_wo.`,
    };
  }
}
