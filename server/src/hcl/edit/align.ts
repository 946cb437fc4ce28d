import { applyEdits, type Edit } from "../../text/edit.js";
import { lastAtOrBelow, SourceFile, textOf, type Range } from "../../text/source.js";
import { cellLines, type CellLine } from "./cells.js";
import { isJsonFile, lineEndAfter } from "./layout.js";

/** A change, with the range that it covers in the edited text. */
interface Change extends Range {
  readonly text: string;
}

/**
 * The edits, extended to restore `terraform fmt`'s alignment of `=` and trailing comments in the groups of
 * lines that they touch. Edits of other files pass through.
 */
export function realign(file: SourceFile, edits: readonly Edit[]): Edit[] {
  const own = edits.filter((edit) => edit.file === file).sort((a, b) => a.start - b.start || a.end - b.end);
  if (own.length === 0 || isJsonFile(file)) return [...edits];
  const edited = new SourceFile(file.path, applyEdits(file.text, own));
  let shift = 0;
  const placed = own.map((edit) => {
    const start = edit.start + shift;
    const growth = edit.text.length - (edit.end - edit.start);
    shift += growth;
    return { start, end: start + edit.text.length, growth, edit };
  });

  const lines = cellLines(edited);
  const starts = lines.map(({ start }) => start);
  const touched = new Set(
    placed.flatMap(({ edit, start, end }) =>
      touchedLines(lines, lastAtOrBelow(starts, start), lastAtOrBelow(starts, end), edit),
    ),
  );
  const paddings = alignLines(edited.text, lines, touched);
  if (paddings.length === 0) return [...edits];
  return [...compose(file, edited.text, placed, paddings), ...edits.filter((edit) => edit.file !== file)];
}

/** `first` and `last` are the lines that the edit's text lies on. */
function touchedLines(lines: readonly CellLine[], first: number, last: number, edit: Edit): CellLine[] {
  if (
    edit.start === edit.end &&
    /^\r?\n/.test(edit.text) &&
    lineEndAfter(edit.file, edit.end) !== undefined
  ) {
    // New lines concern their neighbours only when they split a group.
    const splitsGroup = (["assignGap", "commentGap"] as const).some(
      (cell) => lines[first]?.[cell] && lines[last + 1]?.[cell],
    );
    return splitsGroup ? lines.slice(first, last + 2) : lines.slice(first + 1, last + 1);
  }
  // A line that comes or goes can split or join the groups around it.
  const reach = edit.text.includes("\n") || textOf(edit).includes("\n") ? 1 : 0;
  return lines.slice(Math.max(first - reach, 0), last + reach + 1);
}

function alignLines(text: string, lines: readonly CellLine[], touched: Set<CellLine>): Change[] {
  const paddings: Change[] = [];
  const growth = new Map<CellLine, number>();
  for (const cell of ["looseGap", "assignGap", "commentGap"] as const) {
    for (const group of groupsWith(lines, cell)) {
      if (!group.some(({ line }) => touched.has(line))) continue;
      const cells = group.map(({ line, gap }) => ({
        line,
        gap,
        width: columns(text.slice(line.start, gap.start)) + (growth.get(line) ?? 0),
      }));
      const widest = cells.reduce((most, { width }) => Math.max(most, width), 0);
      for (const { line, gap, width } of cells) {
        const spaces = " ".repeat(widest - width + 1);
        if (spaces === text.slice(gap.start, gap.end)) continue;
        paddings.push({ ...gap, text: spaces });
        growth.set(line, spaces.length - (gap.end - gap.start));
        touched.add(line);
      }
    }
  }
  return paddings;
}

/** The runs of neighbouring lines that have a cell. */
function groupsWith(lines: readonly CellLine[], cell: "looseGap" | "assignGap" | "commentGap") {
  const groups: { line: CellLine; gap: Range }[][] = [];
  for (const [index, line] of lines.entries()) {
    const gap = line[cell];
    if (!gap) continue;
    if (cell === "looseGap" || !lines[index - 1]?.[cell]) groups.push([]);
    groups.at(-1)?.push({ line, gap });
  }
  return groups;
}

function columns(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : Array.from(new Intl.Segmenter().segment(text)).length;
}

/** Turns two rounds of changes into one, against the original. Changes that meet become one edit. */
function compose(
  file: SourceFile,
  edited: string,
  placed: readonly (Range & { readonly growth: number })[],
  paddings: readonly Change[],
): Edit[] {
  const clusters: { start: number; end: number; growth: number; paddings: Change[] }[] = [];
  for (const change of [...placed, ...paddings].sort((a, b) => a.start - b.start)) {
    let cluster = clusters.at(-1);
    if (!cluster || change.start > cluster.end) {
      clusters.push((cluster = { start: change.start, end: change.end, growth: 0, paddings: [] }));
    }
    cluster.end = Math.max(cluster.end, change.end);
    if ("growth" in change) cluster.growth += change.growth;
    else
      cluster.paddings.push({
        ...change,
        start: change.start - cluster.start,
        end: change.end - cluster.start,
      });
  }
  let shift = 0;
  return clusters.map((cluster) => {
    const start = cluster.start - shift;
    shift += cluster.growth;
    const text = applyEdits(edited.slice(cluster.start, cluster.end), cluster.paddings);
    return { file, start, end: cluster.end - shift, text };
  });
}
