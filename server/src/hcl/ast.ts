import type { Range, SourceFile } from "../text/source.js";

/** Parsing always yields a tree; what did not parse is in `errors` and in `invalid` expressions. */
export interface HclFile {
  readonly source: SourceFile;
  readonly body: Body;
  readonly comments: readonly Range[];
  readonly errors: readonly ParseError[];
}

export interface ParseError extends Range {
  /** `invalid-escape` covers the backslash and the character after it. */
  readonly code: "syntax" | "invalid-escape" | "block-in-object" | "duplicate-attribute" | "limit";
  readonly message: string;
}

/** The range of a block's body includes its braces. */
export interface Body extends Range {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

export interface Name extends Range {
  readonly text: string;
}

export interface Attribute extends Range {
  readonly kind: "attribute";
  readonly name: Name;
  readonly value: Expression;
}

export interface Block extends Range {
  readonly kind: "block";
  readonly type: Name;
  /** A label's range includes its quotes, and its text does not. */
  readonly labels: readonly Name[];
  readonly body: Body;
  /** False when the closing brace is missing. */
  readonly closed: boolean;
}

export type Expression =
  | Literal
  | Template
  | Tuple
  | ObjectExpression
  | Identifier
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | Unary
  | Binary
  | Conditional
  | For
  | Parenthesized
  | Invalid;

export interface Literal extends Range {
  readonly kind: "literal";
  readonly value: number | boolean | null;
}

/** Every string. `file` is a whole file read by `templatefile`, and `json` a string in a `.tf.json` file. */
export interface Template extends Range {
  readonly kind: "template";
  readonly style: "quoted" | "heredoc" | "file" | "json";
  /** Between the quotes, or the heredoc's lines without its markers. */
  readonly content: Range;
  readonly parts: readonly TemplatePart[];
}

export type TemplatePart = TemplateText | Interpolation | TemplateIf | TemplateFor;

/**
 * Literal text with escapes, heredoc indentation and `~` trimming resolved. Each escape is a part of its
 * own, so offsets map one to one exactly when `text` is as long as the range. An invalid escape stays as
 * written, backslash included.
 */
export interface TemplateText extends Range {
  readonly kind: "text";
  readonly text: string;
}

/** The range includes `${` and `}`. */
export interface Interpolation extends Range {
  readonly kind: "interpolation";
  readonly expression: Expression;
}

export interface TemplateIf extends Range {
  readonly kind: "template-if";
  readonly condition: Expression;
  readonly whenTrue: readonly TemplatePart[];
  readonly whenFalse: readonly TemplatePart[];
}

export interface Loop {
  readonly keyName: Name | undefined;
  readonly valueName: Name;
  readonly collection: Expression;
}

export interface TemplateFor extends Range, Loop {
  readonly kind: "template-for";
  readonly body: readonly TemplatePart[];
}

export interface Tuple extends Range {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectExpression extends Range {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

/** A key that is an `identifier` stands for its own name. A block written inside an object is an item too. */
export interface ObjectItem extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

export interface Identifier extends Range {
  readonly kind: "identifier";
  readonly name: string;
}

export interface GetAttribute extends Range {
  readonly kind: "get-attribute";
  readonly target: Expression;
  readonly name: Name;
}

/** `a[0]`, and the older `a.0`. */
export interface Index extends Range {
  readonly kind: "index";
  readonly target: Expression;
  readonly key: Expression;
}

/** `a[*].b` and `a.*.b`. `each` is the traversal for one element, starting from a `splat-item`. */
export interface Splat extends Range {
  readonly kind: "splat";
  readonly target: Expression;
  readonly each: Expression;
}

export interface SplatItem extends Range {
  readonly kind: "splat-item";
}

export interface Call extends Range {
  readonly kind: "call";
  /** With its namespace, as in `provider::aws::arn_parse`. */
  readonly name: Name;
  readonly arguments: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expandsLast: boolean;
}

export interface Unary extends Range {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

export type BinaryOperator =
  "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Range {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Range {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface For extends Range, Loop {
  readonly kind: "for";
  /** Present when the result is an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly groups: boolean;
  readonly condition: Expression | undefined;
}

export interface Parenthesized extends Range {
  readonly kind: "parenthesized";
  readonly inner: Expression;
}

export interface Invalid extends Range {
  readonly kind: "invalid";
}
