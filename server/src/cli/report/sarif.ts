import type { Log, PhysicalLocation, ReportingDescriptor, Result } from "sarif";
import manifest from "../../../../package.json" with { type: "json" };
import type { Finding } from "../../engine/finding.js";
import { rulePage } from "../../features/rule-page.js";
import { RULES } from "../../rules/index.js";
import type { Rule } from "../../rules/rule.js";
import type { Span } from "../../text/source.js";
import { checkoutPath } from "./checkout-path.js";
import { jsonText } from "./json.js";
import { messageWithEnvironments } from "./message.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" } as const;

/** SARIF 2.1.0. It has no snippets and no fixes, as either could hold a secret. */
export function sarifReport(findings: readonly Finding[]): string {
  const log: Log = {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: { name: "tfhelm", semanticVersion: manifest.version, rules: RULES.map(descriptorOf) },
        },
        columnKind: "utf16CodeUnits",
        results: findings.map(resultOf),
      },
    ],
  };
  return jsonText(log);
}

function descriptorOf(rule: Rule): ReportingDescriptor {
  const { id, severity, docs } = rule;
  return {
    id,
    shortDescription: { text: docs.what },
    fullDescription: { text: docs.what },
    help: { text: `${docs.what}\n\n${docs.why}`, markdown: rulePage(rule) },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function resultOf(finding: Finding): Result {
  const { rule, severity, at, context, environments } = finding;
  const wayIn = context.find(({ file }) => file.path !== at.file.path);
  return {
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: { text: asMessageText(messageWithEnvironments(finding)) },
    locations: [{ physicalLocation: locationOf(at) }],
    ...(wayIn && {
      relatedLocations: [
        { physicalLocation: locationOf(wayIn), message: { text: "The release uses it here." } },
      ],
    }),
    properties: { severity, environments },
  };
}

function locationOf({ file, start, end }: Span): PhysicalLocation {
  const [from, to] = [file.positionAt(start), file.positionAt(end)];
  return {
    artifactLocation: { uri: checkoutPath(file.path).split("/").map(encodeURIComponent).join("/") },
    region: {
      startLine: from.line + 1,
      startColumn: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    },
  };
}

/** In a SARIF message, braces make placeholders and `[text](target)` makes a link. */
function asMessageText(message: string): string {
  const text = message.replace(/[{}]/g, "$&$&");
  return text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
}
