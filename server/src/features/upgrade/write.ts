import path from "node:path";
import type { Engine } from "../../engine/engine.js";
import { type Rewrite, whyNotValid } from "../../engine/fixes/plan.js";
import type { Release } from "../../helm/release.js";
import { printYaml } from "../../helm/values/print.js";
import { quoted } from "../../rules/wording.js";
import { groupBy } from "../../text/collections.js";
import { applyEdits, type Edit, editsByFile } from "../../text/edit.js";
import { keyOfRelease } from "../release-key.js";
import type { Impact } from "./impact.js";
import type { Declined } from "./plan.js";
import { modulesAround } from "./uses.js";
import { placeOfEdit, versionEdit } from "./version-edit.js";

export interface UpgradeEdits {
  /** One for each literal. */
  readonly edits: readonly Edit[];
  readonly rewrites: readonly Rewrite[];
  readonly declined: readonly Declined[];
}

/** A literal, and the releases that it is changed for. */
interface Literal {
  readonly edit: Edit;
  readonly impacts: readonly Impact[];
}

/** What each release gets, by its key. */
type Survey = Map<
  string,
  { readonly release: Release; readonly directory: string; readonly outcome: string }
>;

/** Changes nothing on disk. Each edit is tried in memory on every module and environment of the repository. */
export async function planEdits(engine: Engine, impacts: readonly Impact[]): Promise<UpgradeEdits> {
  const declined: Declined[] = [];
  const found = impacts.flatMap((impact) => {
    const edit = versionEdit(impact.use.release, impact.to);
    if ("reason" in edit) declined.push({ use: impact.use, reason: edit.reason });
    return "reason" in edit ? [] : { edit, impact };
  });
  const literals = groupBy(found, ({ edit }) => placeOfEdit(edit)).map((group) => ({
    edit: group[0].edit,
    impacts: group.map(({ impact }) => impact),
  }));
  const objections = objectionsTo(engine, literals);
  const editsLeft = () => literals.flatMap((literal) => (objections.has(literal) ? [] : literal.edit));
  for (const rewrite of rewritesOf(engine, editsLeft())) {
    const cause = await whyNotValid(engine, rewrite);
    for (const literal of literals.filter(({ edit }) => cause && edit.file === rewrite.before))
      objections.set(literal, `${path.basename(rewrite.before.path)} is left alone: ${cause}`);
  }
  for (const [literal, reason] of objections)
    declined.push(...literal.impacts.map(({ use }) => ({ use, reason })));
  return { edits: editsLeft(), rewrites: rewritesOf(engine, editsLeft()), declined };
}

function rewritesOf(engine: Engine, edits: readonly Edit[]): Rewrite[] {
  return Array.from(editsByFile(engine.finish(edits)), ([before, own]) => ({
    before,
    after: applyEdits(before.text, own),
  }));
}

function objectionsTo(engine: Engine, literals: readonly Literal[]): Map<Literal, string> {
  if (literals.length === 0) return new Map();
  const everywhere = survey(
    engine,
    modulesAround(
      engine,
      literals.flatMap(({ impacts }) => impacts.map(({ use }) => use)),
    ),
  );
  const keysByLiteral = new Map(
    literals.map((literal) => [
      literal,
      new Map(literal.impacts.map(({ use, to }) => [keyOfRelease(engine, use.release), to])),
    ]),
  );
  const surveyWith = (some: readonly Literal[], directories: Iterable<string>): Survey =>
    engine.withEdits(
      some.map(({ edit }) => edit),
      () => survey(engine, [...new Set(directories)]),
    );
  // All edits together show which modules are touched at all, so that each is then tried on only those.
  const together = surveyWith(
    literals,
    Array.from(everywhere.values(), ({ directory }) => directory),
  );
  const touched = [...everywhere].filter(([key, { outcome }]) => together.get(key)?.outcome !== outcome);

  const objections = new Map<Literal, string>();
  for (const [literal, wanted] of keysByLiteral) {
    const after = surveyWith(
      [literal],
      touched.map(([, { directory }]) => directory),
    );
    const [, bystander] =
      touched.find(([key, { outcome }]) => !wanted.has(key) && after.get(key)?.outcome !== outcome) ?? [];
    if (bystander) objections.set(literal, sharedWith(engine, literal, bystander.release));
    else if ([...wanted].some(([key, to]) => after.get(key)?.release.chart.version !== to))
      objections.set(literal, "Its version is computed: changing the literal would not give the new one.");
  }
  return objections;
}

function sharedWith({ instances }: Engine, { impacts }: Literal, other: Release): string {
  const { instance } = other.resource;
  const environment = instances.environmentOf(instance);
  const root = instance.root.module.directory;
  const name = [
    other.address,
    ...(impacts.some(({ use }) => use.root === root) ? [] : [`of the module ${path.basename(root)}`]),
    ...(environment === undefined ? [] : [`in ${environment}`]),
  ].join(" ");
  const chart = other.chart.name;
  return impacts.some(({ use }) => use.chart === chart)
    ? `Its version also feeds ${name}, which is not part of this upgrade.`
    : `Its version also feeds ${name}, which installs ${chart ? other.chart.hide(quoted(chart)) : "another chart"}.`;
}

function survey(engine: Engine, directories: readonly string[]): Survey {
  const found: Survey = new Map();
  for (const directory of directories) {
    const others =
      engine.options.environment === undefined ? [] : engine.instances.environmentNames(directory);
    const modules = [undefined, ...others].flatMap((name) => engine.helmModules(directory, name));
    for (const release of modules.flatMap(({ releases, templates }) => [...releases, ...templates])) {
      const { name, chart, values } = release;
      const outcome = JSON.stringify([
        name,
        chart.source,
        chart.version,
        printYaml(values, { showSensitive: true }),
      ]);
      found.set(keyOfRelease(engine, release), { release, directory, outcome });
    }
  }
  return found;
}
