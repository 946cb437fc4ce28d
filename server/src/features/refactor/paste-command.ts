import path from "node:path";
import type { Engine } from "../../engine/engine.js";
import { realign } from "../../hcl/edit/align.js";
import { adaptText } from "../../hcl/edit/layout.js";
import { chooseProvider } from "../../helm/provider.js";
import { applyEdits, type Edit, insert, replace } from "../../text/edit.js";
import { SourceFile, type Span } from "../../text/source.js";
import { readFlags } from "./paste/flags.js";
import { writeRelease } from "./paste/release.js";
import { type Command, helmCommands } from "./paste/shell.js";

export interface Conversion {
  readonly title: string;
  readonly edits: readonly Edit[];
}

/** Replaces a pasted `helm install` or `helm upgrade`, and the `helm repo` lines above it, with a release. */
export function convertPasted(engine: Engine, selection: Span): Conversion | undefined {
  const { file } = selection;
  if (!/\.(tf|tofu)$/.test(file.path) || !/\bhelm3? /.test(file.text)) return undefined;
  const { body, comments, errors } = engine.sources.parse(file);
  if (errors.length === 0) return undefined;
  const found = helmCommands(file.text);
  // Inside a block or a comment, a command is somebody's script or note. The `//` of a URL starts neither.
  const code = [...comments, ...body.blocks].filter(
    ({ start }) => isBlockOrComment(file, start) && !found.some((it) => it.start <= start && start < it.end),
  );
  const commands = found
    .filter(({ start }) => !code.some((range) => range.start < start && start < range.end))
    .map((command) => ({ ...command, ...readFlags(command.words.slice(1)) }));
  const installs = commands.filter(({ positionals }) => /^(install|upgrade)$/.test(positionals[0] ?? ""));
  const preparations = commands.filter(({ positionals }) => positionals[0] === "repo");

  for (const install of installs) {
    const start = startOfRun(file, install, preparations);
    if (selection.end < start || install.end < selection.start) continue;
    const repositories = new Map(
      preparations.flatMap(({ end, positionals: [, verb, alias, url] }) =>
        end <= install.start && verb === "add" && alias && url ? [[alias, url] as const] : [],
      ),
    );
    const directory = path.dirname(file.path);
    const { major } =
      engine.helmModules(directory)[0]?.provider ?? chooseProvider(engine.rootInstance(directory));
    const installation = { ...install, operands: install.positionals.slice(1), repositories };
    const text = writeRelease(installation, engine.workspace.module(directory), major);
    if (text === undefined) continue;
    // Another command may still need the repository.
    const from = installs.length === 1 ? start : install.start;
    const before = from > file.lineRangeAt(from).start ? "\n" : "";
    const after = install.end < file.lineRangeAt(install.end).end ? "\n" : "";
    const replacement = adaptText(file, from, before + aligned(text) + after, "");
    const edits = [replace(file.span({ start: from, end: install.end }), replacement)];
    return { title: "Convert this helm command to a helm_release", edits };
  }
  return undefined;
}

/** The parser makes blocks of stray words too. */
function isBlockOrComment({ text }: SourceFile, start: number): boolean {
  return /^(#|\/[/*]|\w+( +"[^"\n]*")* *\{)/.test(text.slice(start, text.indexOf("\n", start) + 1));
}

function startOfRun(file: SourceFile, install: Command, preparations: readonly Command[]): number {
  return preparations.reduceRight(
    (start, command) =>
      command.end <= start && file.text.slice(command.end, start).trim() === "" ? command.start : start,
    install.start,
  );
}

function aligned(text: string): string {
  const empty = new SourceFile("", "");
  return applyEdits("", realign(empty, [insert(empty, 0, text)]));
}
