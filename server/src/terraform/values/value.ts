import type { Block, Expression } from "../../hcl/ast.js";
import type { SourceFile, Span } from "../../text/source.js";
import type { Marks } from "./marks.js";
import type { Text } from "./text.js";
import type { Type } from "./type.js";

/** What an expression gives, as far as the code tells. Values are never changed once made. */
export type Value = NullValue | BoolValue | NumberValue | StringValue | ListValue | MapValue | UnknownValue;

/** A place in the code, with its syntax where that is HCL. */
export interface Origin extends Span {
  readonly node?: Expression | Block;
}

export function originOf(file: SourceFile, node: Expression | Block): Origin {
  return { file, start: node.start, end: node.end, node };
}

interface Traced {
  /** Where the value was made. Passing through a local or a variable does not change it. */
  readonly origin: Origin;
  /** Marks on the whole. Members and runs of text can have more: see `deepMarks`. */
  readonly marks: Marks;
  /** The resource attribute, module output or variable that it was read from. */
  readonly reference?: Reference | undefined;
  /** What else it can be: the branches of a conditional that the code does not decide. */
  readonly alternatives?: readonly Value[] | undefined;
}

export interface NullValue extends Traced {
  readonly kind: "null";
}

export interface BoolValue extends Traced {
  readonly kind: "bool";
  readonly value: boolean;
}

export interface NumberValue extends Traced {
  readonly kind: "number";
  readonly value: number;
  /** The decimal form, where `value` has lost digits. */
  readonly digits?: string | undefined;
}

export interface StringValue extends Traced {
  readonly kind: "string";
  readonly text: Text;
  /** The argument of the `yamlencode` or `jsonencode` that made exactly this text. */
  readonly encodes?: Value | undefined;
  /** The argument of the `base64encode` that made it. */
  readonly base64Of?: Value | undefined;
}

interface Collection extends Traced {
  /** Unknown collections whose members belong here too, as after `concat` or `merge`. */
  readonly rest?: readonly UnknownValue[] | undefined;
}

/** A tuple, list or set. A set's items are unique and in Terraform's order. */
export interface ListValue extends Collection {
  readonly kind: "list";
  readonly items: readonly Value[];
  readonly isSet?: boolean | undefined;
}

/** An object or map. Members are in source order; Terraform iterates them with `sortedMembers`. */
export interface MapValue extends Collection {
  readonly kind: "map";
  readonly members: ReadonlyMap<string, Member>;
}

export interface Member {
  readonly key: Text;
  readonly value: Value;
  /** The expression written after the key. */
  readonly site?: Origin | undefined;
  /** The member with the same key in an earlier argument of `merge`. */
  readonly replaces?: Member | undefined;
}

export interface UnknownValue extends Traced {
  readonly kind: "unknown";
  readonly type?: Type | undefined;
  /** The operands or arguments that it is computed from. */
  readonly inputs?: readonly Value[] | undefined;
  /** It stands for each index of a list that is unknown. */
  readonly isListIndex?: boolean | undefined;
  /** Present when Terraform fails here. `try` and `can` catch it. */
  readonly failure?: Failure | undefined;
}

export interface Failure {
  readonly code:
    | "missing-file"
    | "unreadable-file"
    | "template-variable"
    | "bare-name"
    | "template-syntax"
    | "cycle"
    | "limit"
    | "invalid";
  readonly at: Origin;
  /** The path, name or limit in question; for `invalid`, Terraform's complaint. */
  readonly subject: string;
  /** The `templatefile` call, for a failure inside a template file. */
  readonly call?: Origin | undefined;
  /** The path that cannot be read, or the variables or other value that lack a member. */
  readonly input?: Value | undefined;
}

export interface Reference {
  readonly target: Referent;
  /** Attribute names and indexes after the target's address and instance key. */
  readonly path: readonly (string | number)[];
}

/** A resource, data source, module call or variable, in one instance of its module. */
export interface Referent {
  readonly mode: "resource" | "data" | "module" | "variable";
  /** Such as `azurerm_public_ip`; empty for modules and variables. */
  readonly type: string;
  readonly name: string;
  /** As written inside its module, with the instance key if there is one. */
  readonly address: string;
  /** What the code says is at a path, or undefined where only Terraform will know. */
  read(path: readonly (string | number)[]): Value | undefined;
}
