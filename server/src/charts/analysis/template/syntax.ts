/** A parsed Go template file. */
export interface Template {
  readonly body: readonly Statement[];
  /** From `define` and `block`. */
  readonly definitions: readonly Definition[];
  /** Whether something was malformed or over a limit, and so is missing from the tree. */
  readonly broken: boolean;
  /** The limit that it passes, such as "200 levels of nesting". */
  readonly limit?: string | undefined;
  readonly tokenCount: number;
}

export interface Definition {
  readonly name: string;
  readonly body: readonly Statement[];
  /** The source of the body, by which copies of one library are told to be the same. */
  readonly text: string;
}

export type Statement = { readonly kind: "text"; readonly text: string } | Action | Block;

/** `template` and `block` are given as calls of `include`. */
export interface Action {
  readonly kind: "action";
  readonly offset: number;
  readonly expression: Expression;
  /** Whether a quote is open on its line. */
  readonly inQuotes: boolean;
}

export interface Block {
  readonly kind: "if" | "with" | "range";
  readonly offset: number;
  readonly expression: Expression;
  readonly body: readonly Statement[];
  /** `else if` and `else with` are given as a block in here. */
  readonly otherwise: readonly Statement[];
  /** Whether `break` or `continue` may cut the body short. */
  readonly jumps: boolean;
}

/** A pipeline is given as nested calls. */
export type Expression =
  | { readonly kind: "literal"; readonly value: Scalar }
  /** The dot is the variable ".". */
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "field"; readonly of: Expression; readonly name: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[] }
  | {
      readonly kind: "method";
      readonly of: Expression;
      readonly name: string;
      readonly args: readonly Expression[];
    }
  | {
      readonly kind: "assign";
      readonly names: readonly string[];
      readonly declares: boolean;
      readonly value: Expression;
    };

export type Scalar = string | number | boolean | null;
