import { providerConfigurationOf, providerNameOf } from "../../helm/provider-configuration.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { toText } from "../../terraform/values/convert.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";
import { textOf } from "../../text/source.js";

const numbers = new WeakMap<object, number>();
let count = 0;

/** Equal for strings that are sure to be equal, which unknown parts are when they read the same thing. */
export function textIdentity(value: Value | undefined): string | undefined {
  const text = value && toText(value);
  if (!text || hasMark(text, Mark.placeholder)) return undefined;
  const parts = text.runs.map(({ text: chars, hole }) => {
    if (!hole) return chars;
    const { target = hole, path = [] } = hole.reference ?? {};
    return `${HOLE}${numberOf(target)}${JSON.stringify(path)}`;
  });
  return parts.join("");
}

export function namespaceIdentity(release: ResourceInstance): string | undefined {
  const value = release.argument("namespace")?.value;
  const isUnset = !value || (value.kind === "null" && !hasMark(value, Mark.placeholder));
  return isUnset ? "default" : textIdentity(value);
}

/** Equal for releases that go through one provider configuration. */
export function providerIdentity(release: ResourceInstance): string | undefined {
  const choices = [release.declaration.attribute("provider")];
  for (let { caller } = release.instance; caller; caller = caller.instance.caller)
    choices.push(caller.declaration.attribute("providers"));
  const written = choices.flatMap((found) => (found ? textOf(found.file.span(found.attribute.value)) : []));
  // OpenTofu picks one instance of a provider with an index.
  if (written.some((text) => text.includes("["))) return undefined;
  const configuration = providerConfigurationOf(release);
  if (configuration) return `${numberOf(configuration.instance)} ${numberOf(configuration.declaration)}`;
  return [providerNameOf(release), ...written].join(" ");
}

function numberOf(object: object): number {
  const number = numbers.get(object) ?? ++count;
  numbers.set(object, number);
  return number;
}
