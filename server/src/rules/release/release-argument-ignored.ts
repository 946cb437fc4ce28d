import { removeItem } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { setArgument } from "../../helm/edit/argument.js";
import type { Release } from "../../helm/release.js";
import { toBool } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";

export const releaseArgumentIgnored = defineRule({
  id: "release-argument-ignored",
  severity: "info",
  docs: {
    what: "Finds arguments of a release that another argument cancels.",
    why: `\`atomic\` waits whatever \`wait\` says. \`wait_for_jobs\` does nothing while \`wait\` is false. \`reset_values\` overrules \`reuse_values\`.

Arguments that pass on a variable are accepted, since its other values make sense.`,
    bad: "wait          = false\nwait_for_jobs = true",
    good: "wait          = true\nwait_for_jobs = true",
  },

  *checkRelease(release) {
    const is = (name: string, wanted: boolean) => fixedSwitch(release, name) === wanted;
    if (is("wait", false) && is("atomic", true)) {
      yield* ignored(
        release,
        "wait",
        "Apply waits despite wait = false: atomic turns waiting back on. Remove one of them.",
      );
    }
    if (
      is("wait", false) &&
      is("wait_for_jobs", true) &&
      (is("atomic", false) || !release.resource.argument("atomic"))
    ) {
      yield* ignored(
        release,
        "wait_for_jobs",
        "Apply does not wait for Jobs: wait_for_jobs has no effect while wait is false. Turn wait on, or remove wait_for_jobs.",
        {
          title: "Set wait = true",
          safe: false,
          preferred: true,
          edits: setArgument(release, "wait", "true"),
        },
      );
    }
    if (is("reuse_values", true) && is("reset_values", true)) {
      yield* ignored(
        release,
        "reuse_values",
        "No values are reused: reset_values overrules reuse_values. Remove one of them.",
      );
    }
  },
});

/** Undefined for a switch that a variable or an instance decides. */
function fixedSwitch({ resource }: Release, name: string): boolean | undefined {
  const { value, site } = resource.argument(name) ?? {};
  if (!value || !site || hasMark(value, Mark.assumed) || value.reference) return undefined;
  const isFixed = value.origin.node === site.node || /^local\.[\w-]+$/.test(textOf(site));
  return isFixed && !value.alternatives?.length ? toBool(value) : undefined;
}

function* ignored(
  release: Release,
  name: string,
  message: string,
  ...others: ProposedFix[]
): Generator<Problem> {
  const found = release.resource.declaration.attribute(name);
  if (!found) return;
  const { file, attribute } = found;
  const edits = isJsonFile(file) ? undefined : removeItem(file, attribute);
  yield {
    at: file.span(attribute),
    message,
    fixes: [...others, { title: `Remove ${name}`, safe: true, edits }],
  };
}
