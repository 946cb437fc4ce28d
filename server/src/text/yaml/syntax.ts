import type { Range } from "../source.js";

/** Helm allows 10,000 levels, which would overflow the stack here. */
export const MAX_DEPTH = 200;
/** Keys and values in one document. Aliases and shared values multiply them, and trees are walked on every keystroke. */
export const MAX_NODES = 100_000;

export type YamlNode = YamlScalar | YamlList | YamlMap | YamlAlias;

interface NodeBase extends Range {
  /** From the token before the node to the token after it, so with the blank lines around it. */
  readonly reach: Range;
  readonly tag?: string;
}

export interface YamlScalar extends NodeBase {
  readonly kind: "scalar";
  /** After escapes and folding. An absent value is plain and empty. */
  readonly text: string;
  readonly style: ScalarStyle;
}

export type ScalarStyle = "plain" | "quoted" | "block";

interface Collection extends NodeBase {
  readonly isFlow: boolean;
  readonly column: number;
}

export interface YamlList extends Collection {
  readonly kind: "list";
  readonly items: readonly YamlNode[];
}

export interface YamlMap extends Collection {
  readonly kind: "map";
  readonly pairs: readonly YamlPair[];
}

export interface YamlPair {
  readonly key: YamlNode;
  readonly value: YamlNode;
}

export interface YamlAlias extends NodeBase {
  readonly kind: "alias";
  readonly target: YamlNode;
}

/** Why Helm refuses a text, or with `limit`, why it is not read here. */
export class YamlFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
    /** The text that decides that this is a fault. */
    readonly dependsOn: Range,
    readonly code: "syntax" | "limit" = "syntax",
  ) {
    super(message);
  }
}
