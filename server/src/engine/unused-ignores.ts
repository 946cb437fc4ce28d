import { unreadHelmCalls } from "../helm/unread-calls.js";
import { unknownRule, unusedIgnore, unusedRule } from "../rules/adoption/unused-ignore.js";
import { findRule, RULES } from "../rules/index.js";
import type { Problem } from "../rules/rule.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import { localModulePath } from "../terraform/modules/module-source.js";
import { append } from "../text/collections.js";
import type { Edit } from "../text/edit.js";
import { once, oncePer } from "../text/once.js";
import { type SourceFile, type Span, textOf } from "../text/source.js";
import type { Engine } from "./engine.js";
import { toFinding } from "./finding.js";
import { commentsIn, type IgnoreComment, isSilenced, silencers } from "./ignore-comments.js";
import { hasUnreadValues, type Inspection, isPartial } from "./inspection.js";
import { asConfigured } from "./run-rules.js";

/** One rule in one comment. */
interface Mention {
  readonly comment: IgnoreComment;
  readonly at: Span;
}

/** Adds a finding for each rule in an ignore comment that does not exist, or that surely silences nothing. */
export function withUnusedIgnores(engine: Engine, inspection: Inspection): Inspection {
  const { directory } = inspection;
  const config = engine.configFor(directory);
  if (config.rules.get(unusedIgnore.id) === "off") return inspection;
  const mentions = filesOf(engine, directory)
    .filter((file) => !config.excludes(file.path) && !isInstalledPath(file.path))
    .flatMap((file) => commentsIn(file, engine.sources))
    .filter(({ rules }) => !rules.includes(unusedIgnore.id))
    .flatMap((comment) => comment.names.map((at) => ({ comment, at })));
  if (mentions.length === 0) return inspection;

  const readerOf = oncePer((found: Inspection) => asReader(engine, found));
  const inspections = new Map([[directory, inspection]]);
  const inspect = (module: string): Inspection => {
    const found = inspections.get(module) ?? engine.inspect(module);
    inspections.set(module, found);
    return found;
  };
  const readersOf = oncePer((file: SourceFile) =>
    modulesReading(engine, directory, file).map(inspect).map(readerOf),
  );
  const problems: Problem[] = [];
  const doubts = [...inspection.doubts];
  for (const mention of mentions) {
    const { at } = mention;
    const rule = textOf(at);
    if (!findRule(rule)) problems.push(unknownRule(at, RULES));
    // Any module can read a values file, so there is no telling who needs a comment in one.
    else if (isTerraformFile(at.file.path) && !readerOf(inspection).uses(mention)) {
      const readers = readersOf(at.file);
      if (readers.some((reader) => reader.uses(mention))) continue;
      if (readers.some((reader) => reader.mayMiss(rule))) doubts.push({ rule: unusedIgnore.id });
      else problems.push(unusedRule(at, removalOf(mention)));
    }
  }
  const added = problems
    .flatMap((problem) => asConfigured({ ...toFinding(unusedIgnore, problem), module: directory }, config))
    .filter((finding) => !isSilenced(finding, engine.sources));
  return { ...inspection, doubts, findings: [...inspection.findings, ...added] };
}

function filesOf(engine: Engine, directory: string): SourceFile[] {
  const valuesFiles = engine
    .helmModules(directory)
    .flatMap(({ releases }) => releases.flatMap(({ documents }) => documents))
    .flatMap(({ value }) => (value.kind === "string" ? value.text.runs : []))
    .flatMap(({ span }) => (span && !isTerraformFile(span.file.path) ? span.file : []));
  return [
    ...new Set([...engine.workspace.module(directory).files.map(({ source }) => source), ...valuesFiles]),
  ];
}

/** A module that takes in a file's text. What it has to say is worked out once, as a file can have many comments. */
function asReader(engine: Engine, inspection: Inspection) {
  const { directory, silenced, doubts } = inspection;
  const config = engine.configFor(directory);
  const silencedRules = new Map<IgnoreComment, string[]>();
  for (const finding of silenced)
    for (const comment of silencers(finding, engine.sources)) append(silencedRules, comment, finding.rule);
  const doubtedRules = new Set(doubts.map(({ rule }) => rule));
  const mayMissAny = once(
    () =>
      config.excludes(directory) ||
      isPartial(engine, inspection) ||
      engine
        .helmModules(directory)
        .some(
          ({ instance, releases }) => unreadHelmCalls(instance).length > 0 || releases.some(hasUnreadValues),
        ),
  );
  return {
    uses: ({ comment, at }: Mention) => silencedRules.get(comment)?.includes(textOf(at)) ?? false,
    mayMiss: (rule: string) => config.rules.get(rule) === "off" || doubtedRules.has(rule) || mayMissAny(),
  };
}

/** Text reaches other modules through symbolic links, arguments and outputs. */
function modulesReading(engine: Engine, directory: string, file: SourceFile): string[] {
  const { workspace, instances, sources } = engine;
  const rootsOf = (module: string): string[] =>
    instances.of(module, undefined).map(({ root }) => root.module.directory);
  // Looking for callers comes first, as it also finds the folders that hold links.
  const modules = new Set([directory, ...rootsOf(directory)]);
  for (const sharing of workspace.directoriesSharing(file.path))
    for (const module of [sharing, ...rootsOf(sharing)]) modules.add(module);
  for (const module of modules) {
    for (const call of workspace.module(module).declarations("module")) {
      const callee = localModulePath(module, call.attribute("source")?.attribute.value);
      if (callee && sources.stat(callee)) modules.add(sources.realPath(callee));
    }
  }
  return [...modules];
}

/** Takes the rule out of its list. A comment that names no other goes whole, with its reason. */
function removalOf({ comment, at }: Mention): Edit | undefined {
  const { file } = at;
  const index = comment.names.indexOf(at);
  const [previous, next] = [comment.names[index - 1], comment.names[index + 1]];
  if (next) return { file, start: at.start, end: next.start, text: "" };
  if (previous) return { file, start: previous.end, end: at.end, text: "" };
  if (file.text.startsWith("/*", comment.start)) return undefined;
  const line = file.lineRangeAt(comment.start);
  const code = file.text.slice(line.start, comment.start).trimEnd();
  const end = code ? line.end : (file.lineStarts[file.positionAt(line.start).line + 1] ?? line.end);
  return { file, start: line.start + code.length, end, text: "" };
}
