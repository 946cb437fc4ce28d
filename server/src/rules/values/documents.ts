import type { Release } from "../../helm/release.js";
import { readDocument, type ValuesDocument } from "../../helm/values/document.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { formatPath } from "../../helm/values/tree.js";
import { stringValue } from "../../terraform/values/make.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { Span } from "../../text/source.js";
import type { Problem } from "../rule.js";
import { quoted } from "../wording.js";

/** Checks each document that can really occur. Its branches repeat a problem, so each place gets only one. */
export function* checkDocuments(
  release: Release,
  check: (document: ValuesDocument) => Iterable<Problem>,
): Generator<Problem> {
  const reported: Span[] = [];
  for (const document of release.documents) {
    if (hasMark(document.value, Mark.placeholder) || mixesBranches(release, document)) continue;
    for (const problem of check(document)) {
      const { at } = problem;
      if (reported.some(({ file, start }) => file === at.file && start === at.start)) continue;
      reported.push(at);
      yield { via: document.site, holdsSecret: holdsWrittenSecret(document, at), ...problem };
    }
  }
}

/** Branches of several directives are tried together, although their conditions may exclude each other. */
function mixesBranches({ documents }: Release, document: ValuesDocument): boolean {
  if (document.certain) return false;
  return documents
    .slice(0, documents.indexOf(document))
    .some(
      ({ value }) =>
        value.origin === document.value.origin &&
        value.kind === "string" &&
        value.text.holes.filter(({ alternatives }) => alternatives?.length).length > 1,
    );
}

function holdsWrittenSecret(document: ValuesDocument, at: Span): boolean {
  const runs = yamlTextOf(document)?.runs ?? [];
  return (
    hasMark(document.value, Mark.sensitive) ||
    runs.some((run) => run.quoting && run.span?.file === at.file && hasMark(run, Mark.sensitive))
  );
}

/** Undefined for a document that is encoded, or is no text. */
export function yamlTextOf({ value }: ValuesDocument): Text | undefined {
  return value.kind === "string" && !value.encodes ? value.text : undefined;
}

/** What the document would be with another text, to try out a fix. */
export function withText({ value, site, certain }: ValuesDocument, text: Text): ValuesDocument {
  return readDocument(stringValue(text, value.origin), site, certain);
}

/** The opening of a message about something that stops the run, with its severity. */
export function failing(stage: "Plan" | "Apply", { certain }: { readonly certain: boolean }) {
  return certain
    ? ({ severity: "error", outcome: `${stage} will fail` } as const)
    : ({ severity: "warning", outcome: `In this branch, ${stage.toLowerCase()} will fail` } as const);
}

export function quotedPath(path: ValuesPath): string {
  return quoted(formatPath(path).replaceAll('"', ""));
}
