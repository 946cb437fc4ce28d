import { readsOf } from "../../../charts/analysis/reads.js";
import { parseTemplate } from "../../../charts/analysis/template/parse.js";
import type { Expression, Statement } from "../../../charts/analysis/template/syntax.js";
import type { Chart } from "../../../charts/chart.js";
import { defaultsOf, subchartsByKey } from "../../../charts/defaults.js";
import type { Release } from "../../../helm/release.js";
import { mayBeSet, nodeAt, plainValue } from "../../../helm/values/tree.js";
import { type GuardedKind, isGuardedKind } from "../../../knowledge/gcp.js";
import { wellKnownChart } from "../../../knowledge/well-known-charts.js";
import { isTruthy } from "../../chart-values/effective-values.js";

/** An RBAC object or webhook configuration that a release is sure to make. */
export interface GuardedObject {
  readonly kind: GuardedKind;
  /** Helm deletes a hook's object before it creates it, on a first install too. */
  readonly hook: string | undefined;
}

/** Undefined where the code does not tell. */
type Truth = boolean | undefined;
type Lookup = (path: readonly string[]) => Truth;

/** From the chart where it is at hand, or else from the table of well-known ones. Hooks come first, as they fail first. */
export function guardedObjectsOf(release: Release): GuardedObject[] {
  const loaded = release.chart.load();
  const chart = loaded?.status === "ready" && !readsOf(loaded.value).limit ? loaded.value : undefined;
  const lookup: Lookup = (path) => {
    const node = nodeAt(release.values, path);
    if (node) return node.kind === "unknown" ? undefined : isTruthy(plainValue(node));
    if (mayBeSet(release.values, path)) return undefined;
    // The table's switches are on by default.
    return chart ? isTruthy(defaultsOf(chart).at(path)?.value) : true;
  };
  const isLocal = release.chart.source?.kind === "local";
  const found = chart ? objectsIn(chart, lookup) : isLocal ? [] : listedObjects(release, lookup);
  return found.sort((a, b) => Number(b.hook === "pre-install") - Number(a.hook === "pre-install"));
}

function listedObjects(release: Release, lookup: Lookup): GuardedObject[] {
  const { rbac, rbacInHooks, webhooks } = wellKnownChart(release.chart.name) ?? {};
  const listed = [
    [rbacInHooks, "ClusterRole", "pre-install"],
    [rbac, "ClusterRole", undefined],
    [webhooks, "ValidatingWebhookConfiguration", undefined],
  ] as const;
  return listed.flatMap(([objects, kind, hook]) => (objects?.switches.every(lookup) ? { kind, hook } : []));
}

const KIND = /^kind: *["']?(\w+)["']?\s*$/m;
const templatesByChart = new WeakMap<Chart, readonly (readonly Statement[])[]>();

function objectsIn(chart: Chart, lookup: Lookup): GuardedObject[] {
  const own = templatesOf(chart)
    .flatMap((body) => certainText(body, lookup).split(/^---/m))
    .flatMap((document) => {
      const kind = KIND.exec(document)?.[1] ?? "";
      const hooks = /helm\.sh\/hook["']?: *["']?([\w, -]+)/.exec(document)?.[1];
      const hook = ["pre-install", "post-install"].find((name) => hooks?.includes(name));
      return isGuardedKind(kind) && (hook || !hooks) ? { kind, hook } : [];
    });
  const inherited = Array.from(subchartsByKey(chart)).flatMap(([key, subchart]) => {
    const dependency = chart.metadata.dependencies.find(({ name, alias }) => (alias ?? name) === key);
    const isOn = dependency?.condition
      ? lookup(dependency.condition.split(",")[0]?.split(".") ?? [])
      : !dependency?.tags.length;
    const inSubchart: Lookup = (path) => {
      const truth = lookup([key, ...path]);
      // A global can be set at either level.
      return path[0] !== "global" || lookup(path) === truth ? truth : undefined;
    };
    return isOn ? objectsIn(subchart, inSubchart) : [];
  });
  return [...own, ...inherited];
}

function templatesOf(chart: Chart): readonly (readonly Statement[])[] {
  let templates = templatesByChart.get(chart);
  if (!templates) {
    templates = Array.from(chart.files)
      .filter(
        ([name, file]) =>
          /^templates\/(.*\/)?[^_/][^/]*\.ya?ml$/.test(name) &&
          /^kind:.*(Role|WebhookConfiguration)/m.test(file.text()),
      )
      .map(([, file]) => parseTemplate(file.text()))
      .flatMap(({ body, broken }) => (broken ? [] : [body]));
    templatesByChart.set(chart, templates);
  }
  return templates;
}

/** The text that a template is sure to print. Loops, `with` and conditions that are not understood give none. */
function certainText(statements: readonly Statement[], lookup: Lookup): string {
  const texts = statements.map((statement) => {
    if (statement.kind === "text") return statement.text;
    const truth = statement.kind === "if" ? truthOf(statement.expression, lookup) : undefined;
    if (statement.kind !== "if" || truth === undefined) return "\n";
    return certainText(truth ? statement.body : statement.otherwise, lookup);
  });
  return texts.join("\n");
}

function truthOf(expression: Expression, lookup: Lookup): Truth {
  if (expression.kind !== "call") {
    const [root, values, ...path] = stepsOf(expression);
    return (root === "." || root === "$") && values === "Values" ? lookup(path) : undefined;
  }
  const truths = expression.args.map((argument) => truthOf(argument, lookup));
  const isKnown = !truths.includes(undefined);
  if (expression.name === "not" || expression.name === "empty") return isKnown ? !truths[0] : undefined;
  if (expression.name !== "and" && expression.name !== "or") return undefined;
  const deciding = expression.name === "or";
  if (truths.includes(deciding)) return deciding;
  return isKnown ? !deciding : undefined;
}

function stepsOf(expression: Expression): string[] {
  if (expression.kind === "field") return [...stepsOf(expression.of), expression.name];
  return [expression.kind === "variable" ? expression.name : ""];
}
