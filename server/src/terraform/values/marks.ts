/** A set of `Mark` bits. A computed value inherits the marks of what it was computed from. */
export type Marks = number;

export const Mark = {
  none: 0,
  sensitive: 1,
  /** From a variable's default, so one possible value among others. */
  assumed: 2,
  /** From an empty default (`""`, `null`, `[]`, `{}`), which callers are meant to replace. */
  placeholder: 4,
  /** Beside `sensitive`, where Terraform has no such mark and the value only looks like a secret. */
  concealed: 8,
} as const;

export function hasMark(marked: { readonly marks: Marks }, mark: Marks): boolean {
  return (marked.marks & mark) !== 0;
}

/** What Terraform prints for a sensitive value. */
export const MASK = "(sensitive value)";
