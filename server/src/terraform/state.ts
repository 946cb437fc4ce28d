import { asList, type Fields, isFields } from "../text/json.js";
import { keySuffix } from "./address.js";

export interface StateResource {
  /** With its module path and instance key, as in `module.a["k"].helm_release.b[0]`. */
  readonly address: string;
  readonly type: string;
  readonly attributes: Fields;
}

/** Reads a state file of format 4, or the output of `terraform show -json`. Throws on anything else. */
export function readState(text: string): StateResource[] {
  const state = parseObject(text);
  if (typeof state["format_version"] === "string") {
    // A saved plan holds the state that it started from.
    const shown = objectIn(state, "prior_state") ?? state;
    return shownResources(objectIn(objectIn(shown, "values"), "root_module"));
  }
  if ("encrypted_data" in state) throw new Error("it is encrypted; use the output of `tofu state pull`");
  if ("backend" in state) {
    throw new Error("it holds backend settings, not resources; use the output of `terraform state pull`");
  }
  const version = state["version"];
  if (typeof version !== "number") {
    throw new Error("it is neither a Terraform state file nor the output of `terraform show -json`");
  }
  if (version !== 4) throw new Error(`it has state format ${version}, and only format 4 can be read`);
  return objectsIn(state, "resources").flatMap(storedInstances);
}

function parseObject(text: string): Fields {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // The parser's own message quotes the text, which holds secrets.
    throw new Error(text.trim() ? "it is not valid JSON" : "it is empty");
  }
  if (!isFields(parsed)) throw new Error("it is not a JSON object");
  return parsed;
}

function storedInstances(resource: Fields): StateResource[] {
  const { module, mode, type, name } = resource;
  if (typeof type !== "string" || typeof name !== "string") return [];
  const prefix = `${typeof module === "string" ? `${module}.` : ""}${mode === "data" ? "data." : ""}`;
  return objectsIn(resource, "instances")
    .filter((instance) => !instance["deposed"])
    .map((instance) => {
      const key = instance["index_key"];
      const suffix = typeof key === "string" || typeof key === "number" ? keySuffix(key) : "";
      return {
        address: `${prefix}${type}.${name}${suffix}`,
        type,
        attributes: objectIn(instance, "attributes") ?? {},
      };
    });
}

function shownResources(module: Fields | undefined): StateResource[] {
  const own = objectsIn(module, "resources").flatMap((resource) => {
    const { address, type } = resource;
    if (typeof address !== "string" || typeof type !== "string" || resource["deposed_key"]) return [];
    return { address, type, attributes: objectIn(resource, "values") ?? {} };
  });
  return [...own, ...objectsIn(module, "child_modules").flatMap(shownResources)];
}

function objectIn(parent: Fields | undefined, key: string): Fields | undefined {
  const value = parent?.[key];
  return isFields(value) ? value : undefined;
}

function objectsIn(parent: Fields | undefined, key: string): Fields[] {
  return asList(parent?.[key]).filter(isFields);
}
