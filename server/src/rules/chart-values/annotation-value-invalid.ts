import { stringPlaceOf } from "../../helm/values/string-places.js";
import { writtenValues } from "../../helm/values/written.js";
import { type Annotation, findAnnotation } from "../../knowledge/annotations.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { tryParseJson } from "../../text/json.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { choiceAdvice } from "./nearest-value.js";
import { placeOfValue, shownValue } from "./value-places.js";

/** People write these to ask for the default, which is what a controller does with a word that it does not know. */
const ASKS_FOR_DEFAULT = /^(|none|default|disabled?|false|delete|classic|clb|elb)$/i;
/** What a template, a script or a later step replaces. */
const IS_TEMPLATE = /\{\{|\$[({]/;

export const annotationValueInvalid = defineRule({
  id: "annotation-value-invalid",
  severity: "warning",
  docs: {
    what: "Finds well-known annotations with a value that they do not take.",
    why: "Kubernetes stores any string as an annotation, so apply succeeds. The controller that reads it then ignores the value or refuses the object, and says so only in its own log or in an event. Case is ignored, since controllers differ in that.",
    bad: 'values = [yamlencode({ ingress = { annotations = { "alb.ingress.kubernetes.io/scheme" = "public" } } })]',
    good: 'values = [yamlencode({ ingress = { annotations = { "alb.ingress.kubernetes.io/scheme" = "internet-facing" } } })]',
  },

  *checkValues(release) {
    for (const { path, node } of writtenValues(release)) {
      if (node.kind !== "scalar" || typeof node.value !== "string" || hasMark(node, Mark.placeholder))
        continue;
      const key = String(path.at(-1));
      const annotation = stringPlaceOf(path) && findAnnotation(key);
      const outcome = node.input.form === "entry" ? release.outcomes.get(node.input) : undefined;
      if (!annotation || outcome?.error || outcome?.commas.length) continue;
      if (node.value === "" || IS_TEMPLATE.test(node.value) || takes(annotation, node.value.trim())) continue;
      const allowed = annotation.value === "bool" ? ["true", "false"] : annotation.allowed;
      const { remedy, fixes } = allowed
        ? choiceAdvice(node, allowed)
        : { remedy: `It takes ${FORMS[annotation.value]}.`, fixes: [] };
      yield {
        ...placeOfValue(release, path, node),
        message: `${quoted(key)} will not work: ${annotation.owner} does not understand ${shownValue(node)}. ${remedy}`,
        fixes,
      };
    }
  },
});

const FORMS: Readonly<Record<string, string>> = {
  int: "a whole number, without a unit",
  ip: "an IP address",
  json: "JSON",
};

function takes({ value: kind, allowed }: Annotation, value: string): boolean {
  switch (kind) {
    case "enum":
      return (
        ASKS_FOR_DEFAULT.test(value) ||
        !allowed ||
        allowed.some((it) => it.toLowerCase() === value.toLowerCase())
      );
    case "bool":
      return /^(true|false|t|f|1|0|no|off)$/i.test(value);
    case "int":
      return /^[-+]?\d+$/.test(value);
    case "ip":
      return /^[\d.,\s]+$|:/.test(value);
    case "json":
      return isJson(value);
    default:
      return true;
  }
}

function isJson(text: string): boolean {
  return tryParseJson(text) !== undefined;
}
