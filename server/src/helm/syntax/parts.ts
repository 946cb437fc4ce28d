import type { Block } from "../../hcl/ast.js";

/** Something that is a block in provider 2 and an argument in provider 3. */
export interface Part {
  readonly block: string;
  readonly argument: string;
  /** A list of objects, or else one object. */
  readonly isList: boolean;
  readonly parts: readonly Part[];
}

const list = (block: string, argument = block): Part => ({ block, argument, isList: true, parts: [] });
const single = (block: string, ...parts: Part[]): Part => ({ block, argument: block, isList: false, parts });

const RELEASE_PARTS = [
  list("set"),
  list("set_list"),
  list("set_sensitive"),
  list("set_wo"),
  single("postrender"),
];
const PROVIDER_PARTS = [
  single("kubernetes", single("exec")),
  list("registry", "registries"),
  single("experiments"),
];

/** Empty for a top-level block that is not the Helm provider's. */
export function partsOf({ type, labels }: Block): readonly Part[] {
  const header = `${type.text} ${labels[0]?.text}`;
  if (header === "resource helm_release" || header === "data helm_template") return RELEASE_PARTS;
  return header === "provider helm" ? PROVIDER_PARTS : [];
}
