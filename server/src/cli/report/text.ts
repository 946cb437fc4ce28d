import type { Finding } from "../../engine/finding.js";
import type { ChartCoverage } from "../../features/chart-status.js";
import { type UnreadModule, unreadModulesLines } from "../../features/unread-modules.js";
import { SEVERITIES } from "../../rules/rule.js";
import { counted } from "../../text/phrases.js";
import { type Colors, displayPath, printable } from "../output.js";
import { chartLines } from "./charts.js";
import { codeFrame } from "./code-frame.js";
import { SecretLines } from "./secret-lines.js";

export interface Outcome {
  /** Those that are left after any fixes. */
  readonly findings: readonly Finding[];
  readonly baselined: readonly Finding[];
  readonly fixed: number;
  readonly modules: number;
  readonly charts: ChartCoverage;
  readonly unread: readonly UnreadModule[];
}

const SEVERITY_COLORS = { error: "red", warning: "yellow", info: "blue", hint: "cyan" } as const;

export function textReport(outcome: Outcome, colors: Colors, secrets: SecretLines): string {
  const parts = [findingReport(outcome.findings, colors, secrets), summaryLines(outcome).join("\n")];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function findingReport(
  findings: readonly Finding[],
  colors: Colors,
  secrets = new SecretLines(findings),
): string {
  return findings.map((finding) => findingLines(finding, secrets, colors).join("\n")).join("\n\n");
}

function findingLines(
  { rule, severity, message, at, fixes, environments, withheld = [] }: Finding,
  secrets: SecretLines,
  colors: Colors,
): string[] {
  const paint = colors[SEVERITY_COLORS[severity]];
  const { line, character } = at.file.positionAt(at.start);
  const place = `${printable(displayPath(at.file.path))}:${line + 1}:${character + 1}`;
  const lines = [
    `${colors.bold(place)}: ${paint(severity)}: ${printable(message)} ${colors.dim(`[${rule}]`)}`,
  ];
  if (secrets.has(at.file, line)) lines.push(colors.dim("     | (not shown: this line holds a secret)"));
  else if (at.file.text !== "") lines.push(...codeFrame(at, paint, colors));
  if (environments.length > 0)
    lines.push(`     ${colors.dim("= environments:")} ${printable(environments.join(", "))}`);
  for (const { title, reason } of withheld)
    lines.push(`     ${colors.dim("= withheld:")} ${printable(`${title}. ${reason}.`)}`);
  for (const { title, safe, preferred } of fixes) {
    const label = preferred ? (safe ? "fix" : "unsafe fix") : "option";
    lines.push(`     ${colors.dim(`= ${label}:`)} ${printable(title)}`);
  }
  return lines;
}

function summaryLines({ findings, baselined, fixed, modules, charts, unread }: Outcome): string[] {
  if (modules === 0 && findings.length === 0) return ["No Terraform files to check."];
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? counted(count, severity, severity === "info" ? severity : undefined) : [];
  });
  const fixes = findings.flatMap((finding) => finding.fixes.find((fix) => fix.preferred) ?? []);
  const safe = fixes.filter((fix) => fix.safe).length;
  const unsafe = fixes.length - safe;
  return [
    ...chartLines(charts),
    ...unreadModulesLines(unread).map(printable),
    baselined.length > 0 && `The baseline hides ${counted(baselined.length, "finding")}.`,
    fixed > 0 && `Fixed ${counted(fixed, "finding")}.`,
    `${counts.join(", ") || "No findings"}${fixed > 0 ? " left" : ""} in ${counted(modules, "module")}.`,
    safe > 0 && `${safe} can be fixed with --fix.`,
    unsafe > 0 &&
      `${unsafe}${safe > 0 ? " more" : ""} can be fixed with --fix --unsafe-fixes, which may change what a release gets.`,
    findings[0] && `To read about a rule: tfhelm explain ${findings[0].rule}`,
  ].filter((line) => typeof line === "string");
}
