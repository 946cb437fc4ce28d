import type { Finding } from "../../engine/finding.js";
import type { ChartCoverage } from "../../features/chart-status.js";
import type { UnreadModule } from "../../features/unread-modules.js";
import { unicodeEscape } from "../../text/phrases.js";
import type { SourceFile } from "../../text/source.js";
import { displayPath } from "../output.js";
import { chartsJson } from "./charts.js";

interface Report {
  readonly findings: readonly Finding[];
  readonly baselined: readonly Finding[];
  readonly charts: ChartCoverage;
  readonly unread: readonly UnreadModule[];
  readonly diff?: string;
}

export function jsonReport({ findings, baselined, charts, unread, diff }: Report): string {
  const report = {
    findings: findings.map(({ rule, severity, message, at, fixes, environments, withheld }) => ({
      rule,
      severity,
      message,
      file: displayPath(at.file.path),
      range: { start: placeOf(at.file, at.start), end: placeOf(at.file, at.end) },
      fixes: fixes.map(({ title, safe }) => ({ title, safe })),
      environments: environments.length > 0 ? environments : undefined,
      withheldFixes: withheld,
    })),
    baselined: baselined.length || undefined,
    charts: chartsJson(charts),
    unreadModules: unreadModulesJson(unread),
    diff,
  };
  return jsonText(report);
}

export function unreadModulesJson(unread: readonly UnreadModule[]) {
  return unread.map(({ name, at: { file, start } }) => ({
    name,
    file: displayPath(file.path),
    line: placeOf(file, start).line,
  }));
}

export function jsonText(report: object): string {
  // JSON escapes only the first block of control characters, and terminals obey the second too.
  return `${JSON.stringify(report, undefined, 2).replace(/[\u007f-\u009f]/g, unicodeEscape)}\n`;
}

export function placeOf(file: SourceFile, offset: number) {
  const { line, character } = file.positionAt(offset);
  return { line: line + 1, column: character + 1 };
}
