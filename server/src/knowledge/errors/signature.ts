/**
 * One kind of failure, as Terraform's output shows it.
 *
 * In `cause`, `fix` and `confirm`, `{{name}}` stands for a named group of `match`, or for the release's `address`,
 * `release` name, `namespace`, `chart`, `chartName`, `repository` or Google `project`. Where that is unknown,
 * `{{name}}` gives NAME, `{{name|text}}` gives the text, and `{{name|}}` drops its word from a command.
 */
export interface Signature {
  readonly id: string;
  readonly title: string;
  /**
   * Any one of these, against the error's text with single spaces. Repetition is bounded, so that time stays linear.
   * No group captures a chart value, which can be a secret.
   */
  readonly match: readonly RegExp[];
  /** What the block and the source lines that Terraform quotes must show, where the text alone is ambiguous. */
  readonly code?: RegExp;
  /** It also holds for resources and providers other than Helm's. */
  readonly anyResource?: true;
  /** It follows from another failure, and is explained only when the output shows nothing better. */
  readonly symptom?: true;
  readonly cause: string;
  readonly fix: string;
  /** A command that changes nothing. Its arguments hold no spaces. */
  readonly confirm: string;
  /** The rules that find this mistake in code, the likeliest first. */
  readonly rules: readonly string[];
}

export const SHOW_VALUES = "tfhelm values . {{address|}}";
export const RENDER = "tfhelm render . {{address|}}";
export const SHOW_CHART = "helm show chart {{chart}} --repo={{repository|}}";
export const CHECK_CODE = "tfhelm check";
export const VALIDATE = "terraform validate";
