import path from "node:path";
import type { HelmModule } from "../helm/module.js";
import { printYaml } from "../helm/values/print.js";
import { isAtLeast } from "../rules/rule.js";
import type { Edit } from "../text/edit.js";
import type { Engine } from "./engine.js";
import type { Finding, Fix } from "./finding.js";

/** What the instances of some modules get, and what is wrong in them. */
interface Survey {
  readonly findings: readonly Finding[];
  /** By the key of each instance. */
  readonly instances: ReadonlyMap<
    string,
    { readonly module: string; readonly label: string; readonly outcome: string }
  >;
}

/**
 * Text can serve several callers, environments, or modules that link to its file. A fix to it stays only if
 * it is right for all: those with the finding want the same edit, and the others get what they got before.
 * This checks modules again, so call it only to list or apply fixes.
 */
export function withoutUnsharableFixes(engine: Engine, findings: readonly Finding[]): Finding[] {
  const surveys = new Map<string, Survey>();
  const objection = (finding: Finding, fix: Fix): string | undefined => {
    if (finding.module === undefined || finding.instances.length === 0) return undefined;
    const linked = fix.edits.flatMap(({ file }) => engine.workspace.directoriesSharing(file.path));
    const modules = [...new Set([finding.module, ...linked])].sort();
    if (modules.length === 1 && engine.helmModules(finding.module).length === 1) return undefined;
    const before = surveys.get(modules.join("\0")) ?? survey(engine, modules);
    surveys.set(modules.join("\0"), before);
    return (
      disagreement(finding, fix, before) ??
      sideEffect(finding, before, (among) => engine.withEdits(fix.edits, () => survey(engine, among)))
    );
  };

  return findings.map((finding) => {
    const verdicts = finding.fixes.map((fix) => ({ fix, reason: objection(finding, fix) }));
    const withheld = verdicts.flatMap(({ fix, reason }) => (reason ? { title: fix.title, reason } : []));
    if (withheld.length === 0) return finding;
    return { ...finding, withheld, fixes: verdicts.flatMap(({ fix, reason }) => (reason ? [] : fix)) };
  });
}

/** The finding as each instance has it. */
function sameFindingIn({ rule, at }: Finding, { findings }: Survey): Finding[] {
  return findings.filter(
    (other) => other.rule === rule && other.at.file.path === at.file.path && other.at.start === at.start,
  );
}

function disagreement(finding: Finding, fix: Fix, before: Survey): string | undefined {
  // A fix in a caller's own text is that caller's alone.
  if (!fix.edits.some(({ file }) => file.path === finding.at.file.path)) return undefined;
  const twins = sameFindingIn(finding, before);
  const agreeing = new Set(
    twins
      .filter((twin) => twin.fixes.some(({ edits }) => areSameEdits(edits, fix.edits)))
      .flatMap((twin) => twin.instances),
  );
  const dissenting = twins.flatMap((twin) => twin.instances).find((key) => !agreeing.has(key));
  return dissenting && `${before.instances.get(dissenting)?.label} shares this text, and needs another fix`;
}

function sideEffect(
  finding: Finding,
  before: Survey,
  surveyAfter: (modules: readonly string[]) => Survey,
): string | undefined {
  const affected = new Set(sameFindingIn(finding, before).flatMap((twin) => twin.instances));
  const bystanders = [...before.instances].filter(([key]) => !affected.has(key));
  if (bystanders.length === 0) return undefined;
  const after = surveyAfter([...new Set(bystanders.map(([, { module }]) => module))]);
  const loudCount = ({ findings }: Survey, key: string): number =>
    findings.filter(({ severity, instances }) => isAtLeast(severity, "warning") && instances.includes(key))
      .length;
  const harmed = bystanders.find(
    ([key, { outcome }]) =>
      after.instances.get(key)?.outcome !== outcome || loudCount(after, key) > loudCount(before, key),
  );
  return harmed && `${harmed[1].label} shares this text, and is right as it is`;
}

function survey(engine: Engine, modules: readonly string[]): Survey {
  const instances = modules.flatMap((module) =>
    engine.helmModules(module).map((helm) => {
      const surveyed = { module, label: labelOf(engine, helm), outcome: outcomeOf(helm) };
      return [engine.instances.keyOf(helm.instance), surveyed] as const;
    }),
  );
  return {
    findings: modules.flatMap((module) => engine.checkEachInstance(module)),
    instances: new Map(instances),
  };
}

function labelOf(engine: Engine, { instance }: HelmModule): string {
  const name = instance.address || `The module ${path.basename(instance.module.directory)}`;
  const environment = engine.instances.environmentOf(instance);
  return environment ? `${name} in ${environment}` : name;
}

/** All that the releases hand to Helm, as text to compare. It holds secrets, and is never shown. */
function outcomeOf({ releases }: HelmModule): string {
  return JSON.stringify(
    releases.map(({ name, chart, values, error }) => [
      name,
      chart.source,
      chart.version,
      error?.message,
      printYaml(values, { showSensitive: true }),
    ]),
  );
}

function areSameEdits(some: readonly Edit[], others: readonly Edit[]): boolean {
  const spell = (edits: readonly Edit[]): string =>
    JSON.stringify(edits.map(({ file, start, end, text }) => [file.path, start, end, text]));
  return spell(some) === spell(others);
}
