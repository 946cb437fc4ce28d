import table from "./annotations.json" with { type: "json" };

/** A well-known annotation or label. The summaries are model-written, and `docs` is each one's source. */
export interface Annotation {
  /** `{port}` and `{name}` are placeholders. */
  readonly key: string;
  readonly owner: string;
  readonly on: readonly string[];
  /** What the string holds: string, bool, int, ip, enum, list, map, json or duration. */
  readonly value: string;
  readonly summary: string;
  readonly docs?: string;
  readonly allowed?: readonly string[];
  readonly deprecated?: string | boolean;
}

export const ANNOTATIONS: readonly Annotation[] = table;

const byKey = new Map(ANNOTATIONS.map((annotation) => [annotation.key, annotation]));
const domains = new Set(ANNOTATIONS.map(({ key }) => key.split("/")[0]));
const withPlaceholders = ANNOTATIONS.filter(({ key }) => key.includes("{")).map((annotation) => ({
  annotation,
  pattern: new RegExp(
    `^${annotation.key.replaceAll(".", "\\.").replace("{port}", "\\d+").replace("{name}", ".+")}$`,
  ),
}));

/** The table is not complete, so a miss says nothing about a key. */
export function findAnnotation(key: string): Annotation | undefined {
  return byKey.get(key) ?? withPlaceholders.find(({ pattern }) => pattern.test(key))?.annotation;
}

export function isKnownAnnotationDomain(domain: string): boolean {
  return domains.has(domain);
}
