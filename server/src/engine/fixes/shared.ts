import path from "node:path";
import type { HelmModule } from "../../helm/module.js";
import { printYaml } from "../../helm/values/print.js";
import { isAtLeast } from "../../rules/rule.js";
import { append } from "../../text/collections.js";
import { identityOfEdits } from "../../text/edit.js";
import type { Engine } from "../engine.js";
import { type Finding, type Fix, placeOf } from "../finding.js";

/** What the instances of some modules get, and what is wrong in them. */
interface Survey {
  readonly findingsByPlace: ReadonlyMap<string, readonly Finding[]>;
  /** The number of errors and warnings, by the key of each instance. */
  readonly loudCounts: ReadonlyMap<string, number>;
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
  // The instances of one block can each have a finding of their own, with one and the same fix.
  const objections = new Map<string, string | undefined>();
  const instanceCounts = new Map<string, number>();
  const hasOneInstance = (module: string): boolean => {
    if (!instanceCounts.has(module)) instanceCounts.set(module, engine.helmModules(module).length);
    return instanceCounts.get(module) === 1;
  };
  const objection = (finding: Finding, fix: Fix): string | undefined => {
    if (finding.module === undefined || finding.instances.length === 0) return undefined;
    const linked = fix.edits.flatMap(({ file }) => engine.workspace.directoriesSharing(file.path));
    const modules = [...new Set([finding.module, ...linked])].sort();
    if (modules.length === 1 && hasOneInstance(finding.module)) return undefined;
    const before = surveys.get(modules.join("\0")) ?? survey(engine, modules);
    surveys.set(modules.join("\0"), before);
    const key = [...modules, placeOf(finding), identityOfEdits(fix.edits)].join("\0");
    if (!objections.has(key)) {
      const surveyAfter = (among: readonly string[]) =>
        engine.withEdits(fix.edits, () => survey(engine, among));
      objections.set(key, disagreement(finding, fix, before) ?? sideEffect(finding, before, surveyAfter));
    }
    return objections.get(key);
  };

  return findings.map((finding) => {
    const verdicts = finding.fixes.map((fix) => ({ fix, reason: objection(finding, fix) }));
    const withheld = verdicts.flatMap(({ fix, reason }) => (reason ? { title: fix.title, reason } : []));
    if (withheld.length === 0) return finding;
    return { ...finding, withheld, fixes: verdicts.flatMap(({ fix, reason }) => (reason ? [] : fix)) };
  });
}

/** The finding as each instance has it. */
function sameFindingIn(finding: Finding, { findingsByPlace }: Survey): readonly Finding[] {
  return findingsByPlace.get(placeOf(finding)) ?? [];
}

function instanceKeysOf({ instances }: Finding): string[] {
  return instances.map(({ key }) => key);
}

function disagreement(finding: Finding, fix: Fix, before: Survey): string | undefined {
  // A fix in a caller's own text is that caller's alone.
  if (!fix.edits.some(({ file }) => file.path === finding.at.file.path)) return undefined;
  const twins = sameFindingIn(finding, before);
  const wanted = identityOfEdits(fix.edits);
  const agreeing = new Set(
    twins
      .filter((twin) => twin.fixes.some(({ edits }) => identityOfEdits(edits) === wanted))
      .flatMap(instanceKeysOf),
  );
  const dissenting = twins.flatMap(instanceKeysOf).find((key) => !agreeing.has(key));
  return dissenting && `${before.instances.get(dissenting)?.label} shares this text, and needs another fix`;
}

function sideEffect(
  finding: Finding,
  before: Survey,
  surveyAfter: (modules: readonly string[]) => Survey,
): string | undefined {
  const affected = new Set(sameFindingIn(finding, before).flatMap(instanceKeysOf));
  const bystanders = [...before.instances].filter(([key]) => !affected.has(key));
  if (bystanders.length === 0) return undefined;
  const after = surveyAfter([...new Set(bystanders.map(([, { module }]) => module))]);
  const loudCount = ({ loudCounts }: Survey, key: string): number => loudCounts.get(key) ?? 0;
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
  const findingsByPlace = new Map<string, Finding[]>();
  const loudCounts = new Map<string, number>();
  for (const finding of modules.flatMap((module) => engine.checkEachInstance(module))) {
    append(findingsByPlace, placeOf(finding), finding);
    if (!isAtLeast(finding.severity, "warning")) continue;
    for (const { key } of finding.instances) loudCounts.set(key, (loudCounts.get(key) ?? 0) + 1);
  }
  return { findingsByPlace, loudCounts, instances: new Map(instances) };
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
