import { toText } from "../../terraform/values/convert.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { nameFault, respellFix } from "./dns-name.js";

const GRAMMAR = { maxLength: 53, allowsDots: true };

export const releaseNameInvalid = defineRule({
  id: "release-name-invalid",
  severity: "error",
  docs: {
    what: "Finds release names that Helm refuses.",
    why: `A release name is a lower-case DNS name of 1 to 53 characters. The provider checks the length at plan, and Helm checks the characters only at apply.

A name that is partly unknown is reported when its known parts are already too long, or hold a wrong character.`,
    bad: 'name = "node_metrics"',
    good: 'name = "node-metrics"',
  },

  *checkRelease({ resource }) {
    const argument = resource.argument("name");
    const text = argument && toText(argument.value);
    if (!argument || !text) return;
    const at = argument.site;
    if (text.length === 0 && !hasMark(text, Mark.assumed) && possibleValues(argument.value).length === 1)
      yield { at, message: "Plan will fail: the release name is empty. Give the release a name." };
    const fault = nameFault(text, GRAMMAR);
    if (!fault) return;
    const isLong = fault.kind === "length";
    yield {
      at,
      message: `${isLong && text.isKnown ? "Plan" : "Apply"} will fail: the release name ${quoted(text)} ${fault.cause}. ${isLong ? "Shorten" : "Rename"} it.`,
      fixes: fault.kind === "character" ? [respellFix(argument, text, GRAMMAR)] : [],
    };
  },
});
