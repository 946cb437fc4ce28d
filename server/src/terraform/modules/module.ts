import type { HclFile } from "../../hcl/ast.js";
import { findAttribute, literalString } from "../../hcl/query.js";
import { once } from "../../text/once.js";
import { Declaration, type FileAttribute, type FileBlock } from "./declaration.js";
import { kindKey, type Outline, outlineOf } from "./outline.js";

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

/** An edit makes its module anew, so it costs little: blocks are indexed by type and first label on first use. */
export function createModule(
  directory: string,
  files: readonly ModuleFile[],
  unreadable: readonly Unreadable[],
): Module {
  const bases = files.filter(({ isOverride }) => !isOverride).map(({ parsed }) => outlineOf(parsed));
  const overrides = files.filter(({ isOverride }) => isOverride).map(({ parsed }) => outlineOf(parsed));
  const declared = new Map<FileBlock, Declaration>();
  const byKind = new Map<string, readonly Declaration[]>();
  const byLabels = new Map<readonly Declaration[], ReadonlyMap<string, Declaration>>();
  const locals = once(() => new Map([...bases, ...overrides].flatMap((outline) => outline.locals)));

  function declarations(type: string, firstLabel?: string): readonly Declaration[] {
    const kind = kindKey(type, firstLabel);
    let found = byKind.get(kind);
    if (!found) {
      const blocksIn = (outline: Outline) => outline.blocksByKind.get(kind) ?? [];
      found = groupWithOverrides(bases.flatMap(blocksIn), overrides.flatMap(blocksIn)).map(declare);
      byKind.set(kind, found);
    }
    return found;
  }

  function find(type: string, ...labels: string[]): Declaration | undefined {
    // A kind for each variable or output would cost a pass over the files for each.
    const alike = declarations(type, labels.length > 1 ? labels[0] : undefined);
    let index = byLabels.get(alike);
    // The first of two equal ones counts.
    if (!index)
      byLabels.set(alike, (index = new Map(alike.map((it) => [labelsOf(it), it] as const).reverse())));
    return index.get([type, ...labels].join("\n"));
  }

  function declare([base, ...layers]: Layers): Declaration {
    let declaration = declared.get(base);
    if (!declaration) declared.set(base, (declaration = new Declaration(module, base, layers)));
    return declaration;
  }

  const module: Module = {
    directory,
    files: files.map(({ parsed }) => parsed),
    unreadable,
    declarations,
    find,
    local: (name) => locals().get(name),
  };
  return module;
}

/** Only a root's backend counts, so hardly anyone calls a module that has one. */
export function hasBackend(module: Module): boolean {
  return module
    .declarations("terraform")
    .some((settings) => settings.blocks("backend").length + settings.blocks("cloud").length > 0);
}

type Layers = [base: FileBlock, ...overrides: FileBlock[]];

/**
 * `locals` and `terraform` blocks have no labels and merge by their content, so each stays a
 * declaration of its own, with overrides last.
 */
function groupWithOverrides(bases: readonly FileBlock[], overrides: readonly FileBlock[]): Layers[] {
  const groups = bases.map((base): Layers => [base]);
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
