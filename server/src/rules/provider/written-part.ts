import type { Attribute } from "../../hcl/ast.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import type { HelmDeclaration } from "../../helm/provider-parts.js";
import type { Part } from "../../knowledge/provider-schema.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import type { SourceFile, Span } from "../../text/source.js";

/** One part, such as `set`, of one declaration. */
export interface WrittenPart extends HelmDeclaration {
  readonly part: Part;
  readonly scope: Scope;
  /** Why this major is the one, as `whySelected` puts it. */
  readonly why: string;
}

/** The names of the blocks that are written inside an argument's object, as `exec { }` in `kubernetes = { }`. */
export function blocksInside(file: SourceFile, { start, end }: Attribute): Span[] {
  return syntaxOf(file)
    .errors.filter((error) => error.code === "block-in-object" && start <= error.start && error.start < end)
    .map((error) => file.span(error));
}

/** The majors order the entries of a list differently, which can change the values. */
export function isSafeToConvert({ owner, part }: WrittenPart): boolean {
  return owner === "provider" || part.shape === "object";
}
