import { unreadHelmCalls } from "../helm/unread-calls.js";
import { unknownRule, unusedIgnore, unusedRule } from "../rules/adoption/unused-ignore.js";
import { findRule, RULES } from "../rules/index.js";
import type { Problem } from "../rules/rule.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import { localModulePath } from "../terraform/modules/module-source.js";
import type { Edit } from "../text/edit.js";
import { type SourceFile, type Span, textOf } from "../text/source.js";
import type { Engine } from "./engine.js";
import { toFinding } from "./finding.js";
import { commentsIn, type IgnoreComment, isSilenced, silencers } from "./ignore-comments.js";
import { type Inspection, isPartial } from "./inspection.js";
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

  const inspections = new Map([[directory, inspection]]);
  const inspect = (module: string): Inspection => {
    const found = inspections.get(module) ?? engine.inspect(module);
    inspections.set(module, found);
    return found;
  };
  const problems: Problem[] = [];
  const doubts = [...inspection.doubts];
  for (const mention of mentions) {
    const { at } = mention;
    const rule = textOf(at);
    if (!findRule(rule)) problems.push(unknownRule(at, RULES));
    // Any module can read a values file, so there is no telling who needs a comment in one.
    else if (isTerraformFile(at.file.path) && !isUsed(engine, mention, inspection)) {
      const readers = modulesReading(engine, directory, at.file).map(inspect);
      if (readers.some((reader) => isUsed(engine, mention, reader))) continue;
      if (readers.some((reader) => mayMiss(engine, reader, rule))) doubts.push({ rule: unusedIgnore.id });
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

function isUsed({ sources }: Engine, { comment, at }: Mention, { silenced }: Inspection): boolean {
  return silenced.some(
    (finding) => finding.rule === textOf(at) && silencers(finding, sources).includes(comment),
  );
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

function mayMiss(engine: Engine, inspection: Inspection, rule: string): boolean {
  const { directory, doubts } = inspection;
  const config = engine.configFor(directory);
  return (
    config.rules.get(rule) === "off" ||
    config.excludes(directory) ||
    doubts.some((doubt) => doubt.rule === rule) ||
    isPartial(engine, inspection) ||
    engine.helmModules(directory).some(({ instance }) => unreadHelmCalls(instance).length > 0)
  );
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
