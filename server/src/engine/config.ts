import path from "node:path";
import picomatch from "picomatch";
import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { relativePath } from "../host/paths.js";
import { RULES } from "../rules/index.js";
import { SEVERITIES, type Severity } from "../rules/rule.js";
import { didYouMean } from "../text/nearest.js";
import type { SourceFile } from "../text/source.js";
import { UserError } from "./user-error.js";

export const CONFIG_FILE_NAME = ".tfhelm.yaml";

export const MAX_CONFIG_LENGTH = 256 * 2 ** 10;
export const MAX_GLOB_LENGTH = 4096;
/** The time that a pattern takes to miss grows as a power of this. */
export const MAX_STARS_IN_NAME = 5;

/** Paths are absolute. */
export interface Config {
  readonly rules: ReadonlyMap<string, Severity | "off">;
  readonly excludes: (path: string) => boolean;
  readonly varFiles: readonly string[];
  /** Patterns for variable files, relative to each root module. */
  readonly environments: readonly string[];
  readonly baseline: string | undefined;
  readonly offline: boolean;
  /** From a repository's URL to another URL or a folder. */
  readonly mirrors: ReadonlyMap<string, string>;
}

export const DEFAULT_CONFIG: Config = {
  rules: new Map(),
  excludes: () => false,
  varFiles: [],
  environments: [],
  baseline: undefined,
  offline: false,
  mirrors: new Map(),
};

export const SETTINGS = [
  "rules",
  "exclude",
  "varFiles",
  "environments",
  "baseline",
  "offline",
  "mirrors",
] as const;
export const LEVELS = ["off", ...SEVERITIES] as const;

/** Throws a `UserError` that names the line at fault. */
export function parseConfig(source: SourceFile): Config {
  const directory = path.dirname(source.path);
  const reader = new ConfigReader(source);
  const settings = new Map(reader.members(reader.root(), "The file", SETTINGS, "setting"));
  const ruleIds = RULES.map((rule) => rule.id);
  const baseline = settings.get("baseline");

  return {
    rules: new Map(
      reader
        .members(settings.get("rules"), "rules", ruleIds, "rule")
        .map(([id, level]) => [
          id,
          isScalar(level) && level.value === false ? "off" : reader.oneOf(level, id, LEVELS),
        ]),
    ),
    excludes: excluder(directory, reader.globs(settings.get("exclude"), "exclude")),
    varFiles: reader
      .strings(settings.get("varFiles"), "varFiles")
      .map((file) => path.resolve(directory, file)),
    environments: reader.patterns(settings.get("environments"), "environments"),
    baseline: isEmpty(baseline) ? undefined : path.resolve(directory, reader.string(baseline, "baseline")),
    offline: reader.flag(settings.get("offline"), "offline"),
    mirrors: new Map(
      reader.members(settings.get("mirrors"), "mirrors").map(([url, node]) => {
        const target = reader.string(node, `The mirror of ${url}`);
        return [url, /^[a-z][\w+.-]+:\/\//i.test(target) ? target : path.resolve(directory, target)];
      }),
    ),
  };
}

/** A pattern that matches a folder covers all below it. */
function excluder(directory: string, patterns: readonly string[]): Config["excludes"] {
  if (patterns.length === 0) return DEFAULT_CONFIG.excludes;
  const bare = patterns.map((pattern) => pattern.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
  const matches = picomatch([...bare, ...bare.map((pattern) => `${pattern}/**`)], { dot: true });
  return (file) => matches(relativePath(directory, file));
}

/** Checks the shape of YAML nodes. An absent or empty one reads as nothing. */
class ConfigReader {
  constructor(private readonly source: SourceFile) {}

  root(): unknown {
    if (this.source.text.length > MAX_CONFIG_LENGTH)
      this.failAt(
        0,
        `The file is over ${MAX_CONFIG_LENGTH / 2 ** 10} KiB, which is tfhelm's limit for a config.`,
      );
    // YAML takes a lone CR for a line end, and the library does not.
    const text = this.source.text.replace(/\r(?!\n)/g, "\n");
    const { contents, errors } = parseDocument(text, { prettyErrors: false });
    if (errors[0]) this.failAt(errors[0].pos[0], `This is not valid YAML: ${errors[0].message}.`);
    return contents;
  }

  members(node: unknown, name: string, known?: readonly string[], noun?: string): [string, unknown][] {
    if (isEmpty(node)) return [];
    if (!isMap(node)) this.fail(node, `${name} must be a map of keys to values.`);
    return node.items.map(({ key, value }) => {
      const text = this.string(key, "A key");
      if (known && !known.includes(text))
        this.fail(key, `There is no ${noun} "${text}".${didYouMean(text, known)}`);
      return [text, value];
    });
  }

  strings(node: unknown, name: string): string[] {
    if (isEmpty(node)) return [];
    return (isSeq(node) ? node.items : [node]).map((item) => this.string(item, `Each item of ${name}`));
  }

  globs(node: unknown, name: string): string[] {
    const globs = this.strings(node, name);
    if (globs.some((glob) => glob.length > MAX_GLOB_LENGTH))
      this.fail(node, `An item of ${name} has over ${MAX_GLOB_LENGTH} characters, which is tfhelm's limit.`);
    const steps = globs.flatMap((glob) => glob.split("/"));
    const slow = steps.find((step) => (step.match(/\*+/g)?.length ?? 0) > MAX_STARS_IN_NAME);
    return slow === undefined
      ? globs
      : this.fail(
          node,
          `"${slow}" has over ${MAX_STARS_IN_NAME} stars, which is tfhelm's limit for one name.`,
        );
  }

  patterns(node: unknown, name: string): string[] {
    const patterns = this.globs(node, name);
    const fixed = patterns.find((pattern) => !pattern.includes("*"));
    return fixed === undefined
      ? patterns
      : this.fail(node, `"${fixed}" needs a * for the environment's name.`);
  }

  string(node: unknown, name: string): string {
    return isScalar(node) && typeof node.value === "string"
      ? node.value
      : this.fail(node, `${name} must be text.`);
  }

  flag(node: unknown, name: string): boolean {
    if (isEmpty(node)) return false;
    if (isScalar(node) && typeof node.value === "boolean") return node.value;
    return this.fail(node, `${name} must be true or false.`);
  }

  oneOf<T extends string>(node: unknown, name: string, choices: readonly T[]): T {
    const choice = choices.find((candidate) => isScalar(node) && node.value === candidate);
    if (choice) return choice;
    const advice = isScalar(node) && typeof node.value === "string" ? didYouMean(node.value, choices) : "";
    return this.fail(node, `${name} must be one of ${choices.join(", ")}.${advice}`);
  }

  private fail(node: unknown, message: string): never {
    return this.failAt((isNode(node) && node.range?.[0]) || 0, message);
  }

  private failAt(offset: number, message: string): never {
    throw new UserError(`${this.source.path}:${this.source.positionAt(offset).line + 1}: ${message}`);
  }
}

function isEmpty(node: unknown): boolean {
  return node === undefined || node === null || (isScalar(node) && node.value === null);
}
