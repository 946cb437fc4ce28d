import type { Block, HclFile } from "../../hcl/ast.js";
import { findAttribute, literalString } from "../../hcl/query.js";
import { declare, type Declaration, type FileAttribute, type FileBlock } from "./declaration.js";

export type { Declaration } from "./declaration.js";

/** The Terraform files of one folder. */
export interface Module {
  /** A real path. */
  readonly directory: string;
  readonly files: readonly HclFile[];
  readonly unreadable: readonly Unreadable[];
  declarations(type: string, firstLabel?: string): readonly Declaration[];
  /** The declaration with exactly these labels. */
  find(type: string, ...labels: string[]): Declaration | undefined;
  local(name: string): FileAttribute | undefined;
}

export interface Unreadable {
  readonly path: string;
  readonly cause: string;
}

export interface ModuleFile {
  readonly parsed: HclFile;
  readonly isOverride: boolean;
}

export function createModule(
  directory: string,
  files: readonly ModuleFile[],
  unreadable: readonly Unreadable[],
): Module {
  /** By type, and by type and first label. */
  const byKind = new Map<string, Declaration[]>();
  const byLabels = new Map<string, Declaration>();
  const locals = new Map<string, FileAttribute>();
  const module: Module = {
    directory,
    files: files.map(({ parsed }) => parsed),
    unreadable,
    declarations: (type, firstLabel) =>
      byKind.get(firstLabel === undefined ? type : `${type}\n${firstLabel}`) ?? [],
    find: (type, ...labels) => byLabels.get([type, ...labels].join("\n")),
    local: (name) => locals.get(name),
  };

  const bases = files.filter(({ isOverride }) => !isOverride).flatMap(topLevelBlocks);
  const overrides = files.filter(({ isOverride }) => isOverride).flatMap(topLevelBlocks);
  for (const [base, ...layers] of groupWithOverrides(bases, overrides)) {
    const declaration = declare(module, base, layers);
    const type = base.block.type.text;
    const labels = labelsOf(base);
    if (!byLabels.has(labels)) byLabels.set(labels, declaration);
    const firstLabel = base.block.labels[0]?.text;
    for (const key of firstLabel === undefined ? [type] : [type, `${type}\n${firstLabel}`]) {
      const alike = byKind.get(key);
      if (alike) alike.push(declaration);
      else byKind.set(key, [declaration]);
    }
  }
  for (const { file, block } of [...bases, ...overrides]) {
    if (block.type.text !== "locals") continue;
    for (const attribute of block.body.attributes) locals.set(attribute.name.text, { file, attribute });
  }
  return module;
}

/** Only a root's backend counts, so hardly anyone calls a module that has one. */
export function hasBackend(module: Module): boolean {
  return module
    .declarations("terraform")
    .some((settings) => settings.blocks("backend").length + settings.blocks("cloud").length > 0);
}

function topLevelBlocks({ parsed }: ModuleFile): FileBlock[] {
  return parsed.body.blocks.filter(hasValidName).map((block) => ({ file: parsed.source, block }));
}

const NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Terraform refuses any other name, and no fix could write a reference to it. */
function hasValidName({ type, labels }: Block): boolean {
  return !["resource", "data"].includes(type.text) || labels.every(({ text }) => NAME.test(text));
}

/**
 * `locals` and `terraform` blocks have no labels and merge by their content, so each stays a
 * declaration of its own, with overrides last.
 */
function groupWithOverrides(
  bases: readonly FileBlock[],
  overrides: readonly FileBlock[],
): [FileBlock, ...FileBlock[]][] {
  const groups = bases.map((base): [FileBlock, ...FileBlock[]] => [base]);
  for (const override of overrides) {
    const identity = identityOf(override);
    const group = override.block.labels.length > 0 && groups.find(([base]) => identityOf(base) === identity);
    if (group) group.push(override);
    else groups.push([override]);
  }
  return groups;
}

function identityOf(declared: FileBlock): string {
  if (declared.block.type.text !== "provider") return labelsOf(declared);
  return `${labelsOf(declared)}\n${literalString(findAttribute(declared.block.body, "alias")?.value) ?? ""}`;
}

function labelsOf({ block }: FileBlock): string {
  return block.labels.reduce((labels, { text }) => `${labels}\n${text}`, block.type.text);
}
