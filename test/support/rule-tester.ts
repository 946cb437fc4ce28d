import path from "node:path";
import { expect } from "vitest";
import { checkNow, withChartData } from "../../server/src/engine/check-paths.js";
import type { Finding } from "../../server/src/engine/finding.js";
import { planFixes } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import { toPlain } from "../../server/src/helm/values/tree.js";
import { exampleFiles } from "../../server/src/rules/example.js";
import type { Example, Rule, Severity } from "../../server/src/rules/rule.js";
import { applyEdits, editsByFile } from "../../server/src/text/edit.js";
import { engineWith } from "./engine.js";

/** All but `fixed`, `values` and `fix` describe the first finding. */
export interface Expected {
  message?: RegExp;
  severity?: Severity;
  /** The titles of all its fixes. */
  titles?: string[];
  safe?: boolean;
  /** Applies the first finding's fix with this title, in place of every preferred fix. */
  fix?: RegExp;
  /** The files that the fixes change, as they are afterwards. */
  fixed?: Example;
  /** What the first release gets afterwards. */
  values?: unknown;
}

/**
 * Checks a rule on a fixture in which «…» marks each expected range, so one without marks must be silent.
 * Any fix must parse, keep the comments, clear the findings, and leave nothing for a second pass.
 */
export function ruleTester(rule: Rule) {
  return async (fixture: Example, expected: Expected = {}): Promise<Finding[]> => {
    const marked = exampleFiles(fixture);
    const { engine, root } = engineWith(mapValues(marked, (text) => text.replace(/[«»]/g, "")));
    const selection = select(engine, [root]);
    const find = () => checkNow(engine, selection).filter((finding) => finding.rule === rule.id);
    const findings = await withChartData(engine, find);

    const markedByFindings = mapValues(marked, (text, name) => {
      const spans = findings.map(({ at }) => at).filter(({ file }) => file.path === path.join(root, name));
      const marks = spans.flatMap(({ start, end }) => [
        { start, end: start, text: "«" },
        { start: end, end, text: "»" },
      ]);
      return applyEdits(text.replace(/[«»]/g, ""), marks);
    });
    expect(markedByFindings, findings.map(({ message }) => message).join("\n")).toEqual(marked);

    const [first] = findings;
    if (expected.message) expect(first?.message).toMatch(expected.message);
    if (expected.severity) expect(first?.severity).toBe(expected.severity);
    if (expected.titles) expect(first?.fixes.map(({ title }) => title)).toEqual(expected.titles);
    if (expected.safe !== undefined) expect(first?.fixes[0]?.safe).toBe(expected.safe);

    const chosen = expected.fix && first?.fixes.find(({ title }) => expected.fix?.test(title));
    if (expected.fix) expect(chosen, `a fix like ${String(expected.fix)}`).toBeDefined();
    const rewrites = chosen
      ? [...editsByFile(engine.finish(chosen.edits))].map(([before, edits]) => ({
          before,
          after: applyEdits(before.text, edits),
        }))
      : planFixes(engine, find, () => true).rewrites;
    for (const { before, after } of rewrites) {
      for (const comment of before.text.match(/(?<=^|\s)# .*/gm) ?? []) expect(after).toContain(comment);
      engine.setUnsavedText(before.path, after);
    }
    if (expected.fixed !== undefined) {
      const changed = Object.fromEntries(
        rewrites.map(({ before, after }) => [path.relative(root, before.path), after]),
      );
      expect(changed).toEqual(exampleFiles(expected.fixed));
    }
    const left = await withChartData(engine, find);
    if (chosen) expect(left.length).toBeLessThan(findings.length);
    else expect(left.filter(({ fixes }) => fixes.some(({ preferred }) => preferred))).toEqual([]);

    if (expected.values !== undefined) {
      const [release] = selection.modules
        .flatMap((module) => engine.helmModules(module))
        .flatMap(({ releases }) => releases);
      expect(release?.error).toBeUndefined();
      expect(release && withoutBigInts(toPlain(release.values).values)).toEqual(expected.values);
    }
    return findings;
  };
}

function mapValues(files: Record<string, string>, change: (text: string, name: string) => string) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));
}

function withoutBigInts(values: unknown): unknown {
  return JSON.parse(
    JSON.stringify(values, (_, value) => (typeof value === "bigint" ? Number(value) : value)),
  );
}
