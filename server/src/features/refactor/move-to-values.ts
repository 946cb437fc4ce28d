import type { Engine } from "../../engine/engine.js";
import type { Finding } from "../../engine/finding.js";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { startsWithPath } from "../../helm/values/tree.js";
import { applyEdits, replace } from "../../text/edit.js";
import { isWithin, type Range, type Span } from "../../text/source.js";
import { compatibleMoves, type Instances, keysOf, type Move, possibleMoves } from "./move/plan.js";
import { keepsValues } from "./move/proof.js";
import { rewrittenBlocks } from "./move/rewrite.js";
import { writtenEntries, type WrittenEntry } from "./move/written-entries.js";

export interface MoveOffer {
  readonly title: string;
  /** How many written entries move. */
  readonly count: number;
  /** The slow part. Undefined unless evaluating the result gives the same values. */
  readonly prove: () => Rewrite | undefined;
}

/**
 * Ways to move `set` entries into `values`: the selected ones, then all of their release. An entry that a `set`
 * rule warns about stays, since moving it would keep the mistake and lose the warning.
 */
export function moveOffers(
  engine: Engine,
  directories: readonly string[],
  selection: Span,
  findings: readonly Finding[],
): MoveOffer[] {
  const isSelected = ({ start, end }: Range) => start <= selection.end && selection.start <= end;
  const instances = instancesAt(engine, directories, selection);
  if (!instances) return [];
  const [release] = instances;
  const { file, block } = release.resource.declaration;
  const written = writtenEntries(block);
  const selected = written.filter(({ node }) => isSelected(node));
  const isOnList = written.some(({ list }) => list && isSelected(list.attribute));
  if (selected.length === 0 && !isOnList && !isSelected(release.header)) return [];

  const faults = findings.filter(
    ({ rule, severity, at }) =>
      rule.startsWith("set-") && /error|warning/.test(severity) && at.file.path === file.path,
  );
  const sound = written.filter(({ node }) => !faults.some(({ at }) => isWithin(at, node)));
  const possible = possibleMoves(instances, sound);
  const offer = (asked: readonly WrittenEntry[], whose: "these" | "all"): MoveOffer[] => {
    const wanted = possible.filter((move) => asked.includes(move.written));
    const moves = compatibleMoves(release, written, wanted);
    const prove = () => {
      for (const text of rewrittenBlocks(release, moves)) {
        const rewrite = { before: file, after: applyEdits(file.text, [replace(file.span(block), text)]) };
        if (keepsValues(engine, directories, rewrite)) return rewrite;
      }
      return undefined;
    };
    return moves.length > 0
      ? [{ title: titleOf(moves.length, asked.length, whose), count: moves.length, prove }]
      : [];
  };
  const asked = withWholeLists(selected, possible);
  const [ofSelection] = offer(asked, "these");
  const [ofRelease] = offer(written, "all");
  return [ofSelection ?? [], ofRelease && ofRelease.count !== ofSelection?.count ? ofRelease : []].flat();
}

function instancesAt(engine: Engine, directories: readonly string[], selection: Span): Instances | undefined {
  const [first, ...others] = directories
    .flatMap((directory) => engine.helmModules(directory))
    .flatMap(({ releases }) => releases)
    .filter(({ resource: { declaration } }) => {
      const { file, block } = declaration;
      const isHere = file.path === selection.file.path && !isJsonFile(file);
      return isHere && block.start <= selection.end && selection.start <= block.end;
    });
  const { block } = first?.resource.declaration ?? {};
  return first && [first, ...others.filter(({ resource }) => resource.declaration.block === block)];
}

/** The items of one list move together. */
function withWholeLists(selected: readonly WrittenEntry[], possible: readonly Move[]): WrittenEntry[] {
  const lists = possible.filter(({ written }) => selected.includes(written)).map(({ path }) => keysOf(path));
  const related = possible.filter(({ path }) => lists.some((list) => startsWithPath(path, list)));
  return [...new Set([...selected, ...related.map(({ written }) => written)])];
}

function titleOf(moving: number, asked: number, whose: "these" | "all"): string {
  if (moving < asked)
    return `Move ${moving} of ${whose === "all" ? "the release's" : "these"} ${asked} set entries into values`;
  if (moving === 1) return `Move ${whose === "all" ? "the" : "this"} set entry into values`;
  return `Move ${whose} ${moving} set entries into values`;
}
