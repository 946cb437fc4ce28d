// Versions and constraints as Helm reads them, with Masterminds/semver. The npm package "semver" differs on
// commas, "!=", short versions and prereleases.

interface Version {
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
  readonly prerelease: string;
}

interface Comparison {
  readonly operator: string;
  readonly bound: Version;
  /** The first part that is a wildcard or left out. */
  readonly open: "major" | "minor" | "patch" | undefined;
}

const IDENTIFIERS = String.raw`[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*`;
const SUFFIX = String.raw`(?:-(${IDENTIFIERS}))?(?:\+${IDENTIFIERS})?`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIX}$`);
const BOUND = String.raw`v?(\d+|[xX*])(?:\.(\d+|[xX*]))?(?:\.(\d+|[xX*]))?${SUFFIX}`;
const COMPARISON = new RegExp(
  String.raw`(!=|>=|=>|<=|=<|~>|[=><~^]|)\s*${BOUND}(?:\s*,\s*(?=\S)|\s+|$)`,
  "y",
);
const HYPHEN_RANGE = /(?<![^\s,|])([\w.*+-]+)\s+-\s+([\w.*+-]+)/g;

/** Whether Helm can read the text as a version at all. Short forms such as "1.2" count. */
export function isVersion(text: string): boolean {
  return parseVersion(text) !== undefined;
}

/** Whether the text names one version. "1.2" does not: a repository reads it as 1.2.x. */
export function isExactVersion(text: string): boolean {
  const [only, ...others] = parseConstraint(text)?.flat() ?? [];
  return only !== undefined && others.length === 0 && only.open === undefined && /^=?$/.test(only.operator);
}

export function isPrerelease(text: string): boolean {
  return Boolean(parseVersion(text)?.prerelease);
}

export function isValidConstraint(text: string): boolean {
  return parseConstraint(text) !== undefined;
}

/** Negative when `a` is older. Text that is no version is older than any version. */
export function compareVersions(a: string, b: string): number {
  return compareOptional(parseVersion(a), parseVersion(b));
}

export function sortNewestFirst<Entry extends { readonly version: string }>(
  entries: readonly Entry[],
): Entry[] {
  return entries
    .map((entry) => ({ entry, parsed: parseVersion(entry.version) }))
    .sort((a, b) => compareOptional(b.parsed, a.parsed))
    .map(({ entry }) => entry);
}

export function satisfies(version: string, constraint: string): boolean {
  return pickVersion([{ version }], constraint) !== undefined;
}

/** The entry that Helm takes from an index: the same text, else the newest match. No constraint means the newest stable. */
export function pickVersion<Entry extends { readonly version: string }>(
  entries: readonly Entry[],
  constraint: string | undefined,
): Entry | undefined {
  const wanted = constraint?.trim() || "*";
  const alternatives = parseConstraint(wanted);
  if (!alternatives) return undefined;
  const same = entries.find((entry) => entry.version === wanted);
  if (same) return same;

  let best: { entry: Entry; version: Version } | undefined;
  for (const entry of entries) {
    const version = parseVersion(entry.version);
    if (!version || (best && compare(version, best.version) <= 0)) continue;
    if (alternatives.some((all) => all.every((comparison) => holds(version, comparison))))
      best = { entry, version };
  }
  return best?.entry;
}

function parseVersion(text: string): Version | undefined {
  const [, major, minor = "0", patch = "0", prerelease = ""] = VERSION.exec(text) ?? [];
  if (major === undefined || /(^|\.)0\d+(\.|$)/.test(prerelease)) return undefined;
  return { major: Number(major), minor: Number(minor), patch: Number(patch), prerelease };
}

function parseConstraint(text: string): Comparison[][] | undefined {
  const alternatives = text.replace(HYPHEN_RANGE, ">=$1, <=$2").split("||").map(parseComparisons);
  return alternatives.every((comparisons) => comparisons.length > 0) ? alternatives : undefined;
}

/** Empty when the text is not a list of comparisons. */
function parseComparisons(written: string): Comparison[] {
  const text = written.trim();
  const comparisons: Comparison[] = [];
  for (COMPARISON.lastIndex = 0; COMPARISON.lastIndex < text.length;) {
    const match = COMPARISON.exec(text);
    if (!match) return [];
    const [, operator = "", major = "x", minor = "x", patch = "x", prerelease] = match;
    const parts = [major, minor, patch];
    const firstOpen = parts.findIndex((part) => /[xX*]/.test(part));
    const numbers = parts.map((part, index) => (firstOpen >= 0 && index >= firstOpen ? "0" : part));
    const bound = parseVersion(numbers.join(".") + (prerelease ? `-${prerelease}` : ""));
    if (!bound) return [];
    comparisons.push({ operator, bound, open: (["major", "minor", "patch"] as const)[firstOpen] });
  }
  return comparisons;
}

function holds(version: Version, comparison: Comparison): boolean {
  const { operator, bound, open } = comparison;
  const order = compare(version, bound);
  if (version.prerelease && !bound.prerelease) return false;
  const sameMajor = version.major === bound.major;
  const sameMinor = sameMajor && version.minor === bound.minor;

  switch (operator) {
    case "!=":
      if (open === "minor") return !sameMajor;
      return open === "patch" ? !sameMinor || version.prerelease !== bound.prerelease : order !== 0;
    case ">":
      return order > 0 && !(open === "minor" && sameMajor) && !(open === "patch" && sameMinor);
    case "<":
      return order < 0;
    case ">=":
    case "=>":
      return order >= 0;
    case "<=":
    case "=<":
      return order <= 0 || (open === "minor" && sameMajor) || (open !== undefined && sameMinor);
    case "^":
      if (order < 0 || !sameMajor) return false;
      if (bound.major > 0 || open === "minor") return true;
      return sameMinor && (bound.minor > 0 || open === "patch" || version.patch === bound.patch);
    default:
      if (!operator.startsWith("~") && !open) return order === 0;
      if (order < 0) return false;
      if (open === "major" || (!open && bound.major + bound.minor + bound.patch === 0)) return true;
      return open === "minor" ? sameMajor : sameMinor;
  }
}

function compareOptional(a: Version | undefined, b: Version | undefined): number {
  return a && b ? compare(a, b) : Number(a !== undefined) - Number(b !== undefined);
}

function compare(a: Version, b: Version): number {
  return (
    a.major - b.major ||
    a.minor - b.minor ||
    a.patch - b.patch ||
    comparePrereleases(a.prerelease, b.prerelease)
  );
}

function comparePrereleases(a: string, b: string): number {
  if (a === "" || b === "") return Number(a === "") - Number(b === "");
  const left = a.split(".");
  const right = b.split(".");
  for (const [index, x] of left.entries()) {
    const y = right[index];
    if (y === undefined) return 1;
    if (x === y) continue;
    const [xIsNumber, yIsNumber] = [/^\d+$/.test(x), /^\d+$/.test(y)];
    if (xIsNumber && yIsNumber) return Number(x) - Number(y);
    if (xIsNumber !== yIsNumber) return xIsNumber ? -1 : 1;
    return x < y ? -1 : 1;
  }
  return left.length - right.length;
}
