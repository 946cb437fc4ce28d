import {
  type Diagnostic,
  type DiagnosticRelatedInformation,
  DiagnosticSeverity,
} from "vscode-languageserver";
import type { Finding } from "../engine/finding.js";
import type { Severity } from "../rules/rule.js";
import type { Documents } from "./documents.js";
import type { View } from "./view.js";

const SEVERITY: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Findings in the protocol's terms. */
export class Diagnostics {
  constructor(
    private readonly documents: Documents,
    /** The URI of the folder of rule pages. */
    private readonly rulePages: string,
  ) {}

  of(finding: Finding, view: View): Diagnostic {
    const relatedInformation = this.#wayIn(finding);
    return {
      range: view.rangeOf(finding.at),
      severity: SEVERITY[finding.severity],
      code: finding.rule,
      codeDescription: { href: `${this.rulePages}/${finding.rule}.md` },
      source: "tfhelm",
      message:
        finding.message +
        (finding.environments.length > 0 ? ` (In ${finding.environments.join(", ")}.)` : ""),
      ...(relatedInformation && { relatedInformation }),
    };
  }

  /** For a finding outside its release's file, the place where the release takes that text in. */
  #wayIn({ at, context }: Finding): DiagnosticRelatedInformation[] | undefined {
    const span = context.find(({ file }) => file.path !== at.file.path);
    if (!span) return undefined;
    const [view] = this.documents.viewsOf(span.file);
    return [{ location: { uri: view.uri, range: view.rangeOf(span) }, message: "The release uses it here." }];
  }
}
