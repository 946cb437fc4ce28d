import type { Block } from "../../hcl/ast.js";
import { PARTS, type Part as SchemaPart } from "../../knowledge/provider-schema.js";

/** Something that is a block in provider 2 and an argument in provider 3. */
export interface Part {
  readonly block: string;
  readonly argument: string;
  /** A list of objects, or else one object. */
  readonly isList: boolean;
  readonly parts: readonly Part[];
}

/** Empty for a top-level block that is not the Helm provider's. */
export function partsOf({ type, labels }: Block): readonly Part[] {
  const header = `${type.text} ${labels[0]?.text}`;
  if (header === "resource helm_release") return PARTS.helm_release.map(toPart);
  if (header === "data helm_template") return PARTS.helm_template.map(toPart);
  return header === "provider helm" ? PARTS.provider.map(toPart) : [];
}

/** People also write blocks for what only provider 3 has, such as `set_wo`. */
function toPart({ argument, block = argument, shape, parts }: SchemaPart): Part {
  return { block, argument, isList: shape === "list", parts: parts.map(toPart) };
}
