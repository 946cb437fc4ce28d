type Version = readonly [major: number, minor: number, patch: number];

interface Term {
  readonly operator: string;
  readonly version: Version;
  /** How many numbers were written, which decides what `~>` allows. */
  readonly length: number;
}

const TERM = /^\s*(=|!=|>=|<=|>|<|~>)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:[-+][\w.+-]+)?\s*$/;

/**
 * Whether some release of a major version meets a provider constraint such as `>= 2.9, < 3`.
 * A constraint that Terraform cannot read rules nothing out.
 */
export function admitsMajor(constraint: string, major: number): boolean {
  return admitsAtLeast(`${constraint}, < ${major + 1}`, [major, 0, 0]);
}

/** Whether a version, or any later one, meets a constraint. */
export function admitsAtLeast(constraint: string, lowest: Version): boolean {
  const terms = constraint.split(",").map(parseTerm);
  if (!terms.every((term) => term !== undefined)) return true;
  const all = [...terms, { operator: ">=", version: lowest, length: 3 }];
  // The lowest version that fits is one that a term names, or the one after that.
  const candidates = all.flatMap(({ version }): Version[] => [
    version,
    [version[0], version[1], version[2] + 1],
  ]);
  return candidates.some((candidate) => all.every((term) => meets(candidate, term)));
}

/** Whether one version can meet all the constraints. Those that Terraform cannot read rule nothing out. */
export function canMeetAll(constraints: readonly string[]): boolean {
  const readable = [...new Set(constraints)].filter((constraint) => constraint.split(",").every(parseTerm));
  return admitsAtLeast(readable.join(","), [0, 0, 0]);
}

function parseTerm(text: string): Term | undefined {
  const [, operator = "=", major, minor, patch] = TERM.exec(text) ?? [];
  if (major === undefined) return undefined;
  return {
    operator,
    version: [Number(major), Number(minor ?? 0), Number(patch ?? 0)],
    length: [major, minor, patch].filter((part) => part !== undefined).length,
  };
}

function meets(candidate: Version, { operator, version, length }: Term): boolean {
  const order = candidate[0] - version[0] || candidate[1] - version[1] || candidate[2] - version[2];
  switch (operator) {
    case "!=":
      return order !== 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case "~>":
      // For providers `~> 2` means `~> 2.0`.
      return order >= 0 && candidate[0] === version[0] && (length < 3 || candidate[1] === version[1]);
    default:
      return order === 0;
  }
}
