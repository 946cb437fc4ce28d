import { counted } from "../../text/phrases.js";
import type { Span } from "../../text/source.js";
import { fileAndLine, type ShowPath } from "../places.js";
import type { Note } from "./notes.js";
import type { Migration } from "./plan.js";

const HEADINGS: readonly (readonly [Note["kind"], string])[] = [
  ["to-do", "To do by hand, or provider 3 will fail at plan:"],
  ["rewritten", "Rewritten, so that Helm gets what it got before:"],
  ["order", "Entries that can repeat a name. The later one now wins, where provider 2 chose by a checksum:"],
  ["remote", "Remote modules that were not read. Any that uses Helm needs a version for provider 3:"],
  [
    "variables",
    "Variables files that were not read in full, so the providers were not compared on their values:",
  ],
  ["output", "Outputs whose type changes, since metadata is now an object and not a list of one:"],
  [
    "unpinned",
    "Unpinned releases, which provider 3 upgrades to the newest chart at their next edit. Set version:",
  ],
];

const STATE = [
  "Existing state needs no edit, but keep a copy: after the next apply provider 2 cannot read it.",
  'Expect the warning "UpgradeState Triggered", and each release to be updated in place once.',
];

/** The lines of the report. */
export function summarize(
  migration: Migration,
  verb: "Converted" | "Would convert",
  show: ShowPath,
): string[] {
  const { ready, blocked, unsearched } = migration;
  const line = (at: Span, text: string) =>
    `  ${at.file.text ? fileAndLine(at, show) : show(at.file.path)}  ${text}`;
  const section = (heading: string, lines: readonly string[]) =>
    lines.length > 0 ? ["", heading, ...new Set(lines)] : [];
  const notes = ready.flatMap((plan) => plan.notes);
  const roots = ready.flatMap((plan) => plan.roots);
  return [
    headline(migration, verb),
    ...section(
      "Not searched:",
      unsearched.map(({ at, reason }) => line(at, reason)),
    ),
    ...blocked.flatMap((plan) =>
      section(
        `Not converted: ${plan.roots.map(show).join(", ")}${plan.members.length > plan.roots.length ? ", with local modules" : ""}`,
        plan.obstacles.map(({ at, reason }) => line(at, reason)),
      ),
    ),
    ...HEADINGS.flatMap(([kind, heading]) =>
      section(
        heading,
        notes.filter((note) => note.kind === kind).map(({ at, text }) => line(at, text)),
      ),
    ),
    ...section(
      "Next, run `terraform init -upgrade` and `terraform plan` in each of these, or in the roots that call it:",
      roots.map((root) => `  ${show(root).replace(/^\.$/, ". (this folder)")}`),
    ),
    ...(roots.length > 0 ? ["", ...STATE] : []),
  ];
}

function headline({ ready, blocked, unsearched }: Migration, verb: string): string {
  if (ready.length === 0) {
    return blocked.length + unsearched.length > 0
      ? "Nothing is converted."
      : "Nothing to convert: no code here needs Helm provider 2.";
  }
  const files = counted(ready.flatMap((plan) => plan.rewrites).length, "file");
  const releases = counted(ready.flatMap((plan) => plan.releases).length, "release");
  const rest =
    blocked.length > 0
      ? ` Not converted: ${counted(blocked.flatMap((plan) => plan.members).length, "module")}.`
      : "";
  return `${verb} ${files} to Helm provider 3, for ${releases}.${rest}`;
}
