import type { Release } from "../../helm/release.js";
import { readDocument, type ValuesDocument } from "../../helm/values/document.js";
import type { ValuesInput, ValuesPath } from "../../helm/values/node.js";
import { hasSecretKey } from "../../helm/values/mask.js";
import { formatPath } from "../../helm/values/tree.js";
import { stringValue } from "../../terraform/values/make.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { truncated } from "../../text/phrases.js";
import type { Span } from "../../text/source.js";
import type { Problem } from "../rule.js";
import { quoted } from "../wording.js";

/** Checks each document that can really occur. Its branches repeat a problem, so each place gets only one. */
export function* checkDocuments(
  release: Release,
  check: (document: ValuesDocument) => Iterable<Problem>,
): Generator<Problem> {
  const [places, messages] = [new Set<string>(), new Set<string>()];
  for (const document of release.documents) {
    if (hasMark(document.value, Mark.placeholder) || mixesBranches(release, document)) continue;
    for (const problem of check(document)) {
      const { at, message, fixes = [] } = problem;
      const place = `${at.file.path}\0${at.start}`;
      const messageOnLine = `${at.file.path}\0${at.file.positionAt(at.start).line}\0${message}`;
      const addsNothing = messages.has(messageOnLine) && fixes.every(({ edits }) => !edits);
      if (places.has(place) || (!document.certain && addsNothing)) continue;
      places.add(place);
      messages.add(messageOnLine);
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

const [PATH_HEAD, PATH_TAIL] = [24, 75];

/** A long one is cut in the middle, as its last keys say the most. With `input`, a secret in a key is hidden. */
export function quotedPath(path: ValuesPath, input?: ValuesInput): string {
  if (input && hasSecretKey(input, path)) return MASK;
  const text = formatPath(path).replaceAll('"', "");
  const isLong = text.length > PATH_HEAD + 1 + PATH_TAIL;
  return quoted(isLong ? truncated(text, PATH_HEAD) + text.slice(-PATH_TAIL).toWellFormed() : text);
}
