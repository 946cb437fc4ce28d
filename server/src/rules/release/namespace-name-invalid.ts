import { toText } from "../../terraform/values/convert.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { nameFault, respellFix } from "./dns-name.js";

const GRAMMAR = { maxLength: 63, allowsDots: false };

export const namespaceNameInvalid = defineRule({
  id: "namespace-name-invalid",
  severity: "error",
  docs: {
    what: "Finds namespaces with a name that Kubernetes refuses.",
    why: "A namespace's name has at most 63 lower-case letters, digits and hyphens. Unlike a release's name, it takes no dots. Nothing checks this before apply.",
    bad: 'namespace        = "team_blue"\ncreate_namespace = true',
    good: 'namespace        = "team-blue"\ncreate_namespace = true',
  },

  *checkRelease({ resource }) {
    const argument = resource.argument("namespace");
    const text = argument && toText(argument.value);
    const fault = text && nameFault(text, GRAMMAR);
    if (!argument || !text || !fault) return;
    // A name that is read from the namespace's resource has to be changed there.
    const isMendable = fault.kind === "character" && argument.value.reference?.target.mode !== "resource";
    yield {
      at: argument.site,
      message: `Apply will fail: the namespace ${quoted(text)} ${fault.cause}. Rename it.`,
      fixes: isMendable ? [respellFix(argument, text, GRAMMAR)] : [],
    };
  },
});
